"""Plays any game through `--json`, by random legal moves.

python player.py play napoleon
python player.py join --name Robot
"""

import json
import random
import subprocess
import sys

command = [sys.executable, "-m", "p2pcards", *sys.argv[1:], "--json"]
with subprocess.Popen(
    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
) as seat:
    for line in seat.stdout or ():
        event = json.loads(line)
        if event["event"] == "your_turn":
            print(random.choice(event["legal"]), file=seat.stdin, flush=True)
        elif event["event"] == "finished":
            print("score:", event["score"])
            print("transcript:", event["transcript"])
sys.exit(seat.returncode)
