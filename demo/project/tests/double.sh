got=$(sh src/double.sh 3)
[ "$got" = 6 ] || { echo "FAIL double 3: got $got, want 6"; exit 1; }
