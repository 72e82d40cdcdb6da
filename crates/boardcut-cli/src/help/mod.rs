//! The help for the program as a whole. Each command's own help is beside its arguments.

#[cfg(test)]
mod reference;

/// What the program says when it is run with no arguments.
pub const WELCOME: &str = "\
boardcut cuts boards into pieces of the same size and shape. Here are three things to try:

  boardcut split 4x4 --pieces 2             Show the six ways to cut a 4x4 board in two
  boardcut count halves 20                  Count the ways to cut a 20x20 board in two
  boardcut book --puzzles 12 -o book.pdf    Make a book of new puzzles, with their answers

Run `boardcut --help` to see every command.";

/// The commands under their headings, with the everyday ones first.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Solve a puzzle", &["split", "pack", "rearrange", "check", "draw", "read"]),
    ("Make puzzles", &["design", "book"]),
    ("Count the cuts", &["count", "list", "oeis", "recurrence", "verify"]),
    ("Dudeney's other puzzles", &["dudeney", "unlike", "parity"]),
    ("Set up", &["devices", "completions"]),
];

const EXAMPLES: &str = "\
Examples:
  boardcut split shape.txt --pieces 3         Cut your own shape into three
  boardcut pack 6x10 --piece-set pentominoes  Fit the twelve pentominoes into a rectangle
  boardcut design 6x6 --pieces 4              Make a new puzzle
  boardcut list halves 5 -o halves.svg        Draw the 15 ways to cut 5x5 in two
  boardcut count quarters 2..20               Count the ways to cut each square in four
  boardcut split --help                       Read about one command

Exit status:
  0  The question was answered
  1  There is no solution, or a fault was found
  2  The input is wrong, or the job is past a limit
  3  The work was stopped early
  4  The machine failed";

/// Lists the commands in groups, since clap can only list them in one run.
pub fn grouped(program: clap::Command) -> clap::Command {
    let style = *program.get_styles().get_header();
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (heading, names) in GROUPS {
        template += &format!("\n{style}{heading}:{style:#}\n");
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let about = command.get_about().unwrap_or_default();
            template += &format!("  {:13}{about}\n", command.get_name());
        }
    }
    template += &format!("\n{style}Options:{style:#}\n{{options}}{{after-help}}");
    program.help_template(template).after_help(EXAMPLES)
}
