# Shared by the bash hooks. `field NAME` prints a string from the payload on stdin.
payload=$(cat)

field() {
	local pattern="\"$1\": ?\"(([^\"\\\\]|\\\\.)*)\""
	[[ $payload =~ $pattern ]] && printf '%b' "${BASH_REMATCH[1]//\\\"/\"}"
}
