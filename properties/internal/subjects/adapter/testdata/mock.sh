#!/bin/bash
# A mock adapter with a blank screen. It runs the shell text $1 when it is written the letter X.
echo '{"protocol":1,"name":"mock","version":"1","shows":["text"],"ops":[]}'
replies=""
while read -r request; do
  reply='{}'
  case $request in
    *'"read"'*) reply='{"screen":[""]}' ;;
    *'"hex":"58"'*) eval "$1" ;;
  esac
  replies+=$reply$'\n'
  # Like a fast adapter, it holds replies back while more requests wait.
  read -r -t 0 && continue
  printf '%s' "$replies"
  replies=""
done
