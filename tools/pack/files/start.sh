# Read by a shell that has set libexec to this folder. Makes that shell the
# binary for this platform, with its arguments, and returns only if there is none.

# A hook runs this on every call, so it starts no process where the system tells its kind otherwise.
os=linux machine=
if [ -d /System/Library ]; then
	os=darwin
elif [ "${OSTYPE-}" = msys ] || [ "${OSTYPE-}" = cygwin ]; then # Git Bash, which takes hookmux for hookmux.exe
	os=windows machine=${PROCESSOR_ARCHITECTURE-}
elif [ -r /proc/sys/kernel/arch ]; then
	read -r machine </proc/sys/kernel/arch
fi

case ${machine:-$(uname -m)} in
x86_64 | AMD64) machine=amd64 ;;
arm64 | aarch64 | ARM64) machine=arm64 ;;
esac
[ -x "$libexec/$os-$machine/hookmux" ] && exec "$libexec/$os-$machine/hookmux" "$@"
