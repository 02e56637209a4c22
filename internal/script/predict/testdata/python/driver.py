"""Runs or compiles each program of a JSON list as `python3 -c` would, and prints the outcomes."""
import argparse, dataclasses, fnmatch, json, logging, os, pathlib, shlex, sys, typing, warnings

mode, payload = sys.argv[1:]
outcomes = []
for program in json.load(sys.stdin):
    if mode == "compile":
        with warnings.catch_warnings(record=True) as shown:
            warnings.simplefilter("always", SyntaxWarning)
            try:
                compile(program, "<string>", "exec")
            except SyntaxError as error:
                shown.append(error)
        outcomes.append({"output": " ".join(map(str, shown))})
        continue
    stdin, feed = os.pipe()
    os.write(feed, payload.encode())
    os.close(feed)
    drain, stdout = os.pipe()
    if os.fork() == 0:
        os.dup2(stdout, 1)
        os.dup2(stdout, 2)
        sys.stdin, sys.argv, sys.path[0] = open(stdin, newline="\n"), ["-c"], ""
        sys.__stdin__, status = sys.stdin, 0
        try:
            exec(compile(program, "<string>", "exec"), {"__name__": "__main__", "__doc__": None})
        except SystemExit as end:
            status = end.code or 0 if isinstance(end.code, (int, type(None))) else 1
        except BaseException as error:
            status = 1
            print(repr(error))
        sys.stdout.flush()
        os._exit(status & 255)
    os.close(stdin)
    os.close(stdout)
    with open(drain, newline="", errors="replace") as output:
        outcomes.append({"output": output.read(), "status": os.waitstatus_to_exitcode(os.wait()[1])})
print(json.dumps(outcomes))
