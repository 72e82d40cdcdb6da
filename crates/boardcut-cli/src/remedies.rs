//! The library's remedies, as flags.

use boardcut::error::{Remedy, Rival};

use crate::watch;

pub fn as_flags(remedy: &Remedy) -> String {
    let words = match remedy {
        Remedy::Choose(rivals) => &Rival::list(rivals, |settings| {
            let flags = settings.iter().map(|(name, value)| match *name {
                "cell" => format!("--cell '{value}'"),
                _ if value.is_empty() => format!("--{name}"),
                _ => format!("--{name} {value}"),
            });
            Some(format!("use {}", Vec::from_iter(flags).join(" ")))
        }),
        Remedy::DotIsCell => "use --cell .",
        Remedy::OtherCell => "which --cell names",
        Remedy::CellWidth => "use --cell-width 1 or --cell-width 2",
        Remedy::RemoveCentre => "--remove-centre takes out the central cell",
        Remedy::Subdivide(n) => &format!("use --subdivide {n}"),
        Remedy::Diagonals => "use --diagonals",
        Remedy::AllowFlip => "use --flip instead",
        Remedy::LeaveOut(rule) => &format!("leave out --{rule}"),
        Remedy::EditHeader(..) => &format!("{remedy}, or use --flip"),
        Remedy::Option(name) => &format!("--{}", name.replace('_', "-")),
        Remedy::Stop => watch::why_stopped(),
        Remedy::AllowEmpty => "use --allow-empty",
        Remedy::Leave => "use --leave or --allow-empty",
        Remedy::NameSet => "name a set with --piece-set",
        Remedy::NameBoard => "name it with --board",
        Remedy::Split => "use `boardcut split`",
        Remedy::Pack => "it is for pack, or check --as packing",
        Remedy::AsPacking => "check it --as packing",
        Remedy::AsLights => "check --as parity",
        Remedy::RuleOf(rule, kind) => &format!("--{rule} goes with --as {kind}"),
        Remedy::Limit(limit) => &format!("--limit {limit}"),
        Remedy::LowerLimit => "use a lower --limit",
        Remedy::ShowAll => "use --limit N, -o FILE or a pipe",
        Remedy::Effort(effort) => &format!("--effort {effort}"),
        Remedy::Marks(marks) => &format!("try another mark: --marks {marks}"),
        Remedy::OtherSeed => "try another --seed, or fewer pieces",
        Remedy::Steps => "use --hint step, with --hints N or --so-far FILE",
        Remedy::Sums => "use --sums",
        Remedy::NameShapes => "name them with --board and --target",
        Remedy::Designer => "`boardcut design`",
        Remedy::MoreMemory => "choose a smaller board, or set --memory if the machine has more",
        Remedy::NameFolder => "give --work-dir a folder, or a new name",
        Remedy::NewFolder => "give --work-dir a new one",
        Remedy::SharedFolder => "give --work-dir the one that the shards used",
        Remedy::ComputeMissing => "run the shards again, or this command without --combine-only",
        Remedy::GiveCertificate => "give a file that --certificate wrote",
        Remedy::Recertify => "write it again with --certificate",
        Remedy::NamePieces => "give it with --pieces",
        Remedy::AllowSeveral => "use --allow-several",
        other => &other.to_string(),
    };
    words.to_owned()
}
