//! What people commonly mean by a symbol.

/// Stands for nothing: no cell, or no mark.
pub fn is_blank(symbol: &str) -> bool {
    const BLANKS: [&str; 25] = [
        "", ".", "·", "•", "∙", "⋅", "-", "–", "—", "_", "~", "□", "▢", "☐", "⬜", "◻", "▫", "○",
        "⚪", "░", "．", "false", "null", "none", "nan",
    ];
    BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(symbol))
}

pub fn is_zero(symbol: &str) -> bool {
    symbol == "0"
}

/// Stands for an unmarked cell, whatever else is in the picture.
pub fn is_solid(symbol: &str) -> bool {
    matches!(symbol, "#" | "＃" | "■" | "⬛" | "◼" | "▪" | "█" | "▓" | "[]")
}

pub fn is_dark(symbol: &str) -> bool {
    matches!(symbol, "■" | "⬛" | "◼" | "▪" | "█" | "▓" | "●" | "⚫")
}

pub fn is_light(symbol: &str) -> bool {
    matches!(symbol, "□" | "▢" | "☐" | "⬜" | "◻" | "▫" | "○" | "⚪")
}

/// Stands for an unmarked cell if it is the only symbol besides blanks.
pub fn is_filler(symbol: &str) -> bool {
    ["x", "o", "*", "@", "+", "1", "true", "●", "⚫", "×", "☑", "☒"]
        .iter()
        .any(|filler| filler.eq_ignore_ascii_case(symbol))
}

/// Is a mark even where it is the only symbol beside '#', since nobody types it for no cell.
pub fn is_emblem(symbol: &str) -> bool {
    symbol.parse().is_ok_and(|letter: char| "★☆⭐✦✧●▲△▼▽◆◇♥♡❤♦♢♠♤♣♧".contains(letter))
}

/// Whether the second means "no" beside the first, in a picture of these two alone.
pub fn is_yes_and_no(yes: &str, no: &str) -> bool {
    let pairs = [("x", "o"), ("y", "n"), ("t", "f"), ("yes", "no")];
    pairs.iter().any(|pair| pair.0.eq_ignore_ascii_case(yes) && pair.1.eq_ignore_ascii_case(no))
}

/// Fills a hole in a drawing of walls.
pub fn is_shading(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| "░▒▓█#/\\".contains(letter))
}

/// How a message names a symbol.
pub fn quoted(symbol: &str) -> String {
    if symbol.is_empty() {
        "an empty field".into()
    } else {
        format!("'{}'", symbol.chars().take(20).collect::<String>())
    }
}
