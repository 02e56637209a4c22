#!/usr/bin/env bash
# Generated files are changed by their generators only.
source "${BASH_SOURCE%/*}/lib.bash"

path=$(field file_path)
case $path in
*/uv.lock | *_pb2.py)
	echo "${path##*/} is generated. Change its source and generate it again." >&2
	exit 2
	;;
esac
