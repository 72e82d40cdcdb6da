"""Write seeded pictures of boards, or score boardcut's reading of them."""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from .cases import cases
from .score import NAME, report

BUILT = Path(__file__).resolve().parents[2] / "target/release/boardcut"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m pictures", description=__doc__)
    actions = parser.add_subparsers(dest="action", required=True)
    write = actions.add_parser("write", help="write pictures, each with its truth in a .txt")
    write.add_argument("folder", type=Path, metavar="DIR")
    score = actions.add_parser("score", help="print a table of right, refused and wrong")
    score.add_argument("--command", default=str(BUILT), metavar="PATH", help="the reader to run")
    score.add_argument(
        "--from", dest="folder", type=Path, metavar="DIR", help="score all that was written here"
    )
    for action in (write, score):
        action.add_argument("--held-out", action="store_true", help="draw the held-out styles")
        action.add_argument("--seeds", type=int, default=8, metavar="N", help="for each style")
    args = parser.parse_args()

    if args.action == "write":
        args.folder.mkdir(parents=True, exist_ok=True)
        for case in cases(args.seeds, args.held_out):
            case.save(args.folder)
    elif not shutil.which(args.command):
        parser.error(f"cannot run {args.command}; build it, or name another with --command")
    elif args.folder:
        pictures = sorted(path for path in args.folder.glob("*") if NAME.fullmatch(path.name))
        if not pictures:
            parser.error(f"{args.folder} has no pictures that `write` made")
        print(report(args.command, pictures))
    else:
        with TemporaryDirectory() as folder:
            drawn = (case.save(Path(folder)) for case in cases(args.seeds, args.held_out))
            print(report(args.command, drawn))


if __name__ == "__main__":
    main()
