#!/bin/sh
# For a double-click on macOS: hosts a game for the home network. With arguments it is ./run.
run=$(dirname "$0")/run
[ $# -eq 0 ] || exec sh "$run" "$@"
PESTEN_LAN=1 sh "$run" && exit
status=$?
# Terminal can be set to close the window at once, and the error with it.
echo "Druk op Enter om te sluiten. Press Enter to close." >&2
read -r _
exit $status
