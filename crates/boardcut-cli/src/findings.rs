//! What a search for unlike pieces found, in words and in JSON.

use boardcut::{Extreme, Most};
use serde_json::{Value, json};

use crate::console::counted;

pub fn census(most: &Most, area: usize) -> String {
    let counts: Vec<String> = most.census.iter().map(usize::to_string).collect();
    let (bound, sizes) = (most.bound, counted(counts.len(), "cell"));
    let sizes = if counts.len() > 1 { format!("1 to {sizes}") } else { sizes };
    let why = match most.least_area(bound + 1) {
        needed if needed > area => format!(
            "{} would need {needed} cells, and the board has {area}",
            counted(bound + 1, "piece")
        ),
        _ => "There are no others to use".into(),
    };
    format!(
        "The different pieces of {sizes} number {}. {why}, so the bound is {bound}.",
        counts.join(", ")
    )
}

pub fn verdict(most: &Most) -> String {
    match (most.pieces().map(|pieces| counted(pieces, "piece")), most.is_proved) {
        (Some(pieces), true) if most.pieces() == Some(most.bound) => {
            format!("The most is {pieces}, which meets the bound.")
        }
        (Some(pieces), true) => {
            format!("The most is {pieces}: a complete search finds no way to make more.")
        }
        (Some(pieces), false) => {
            format!("The most found is {pieces}. It is unproved that there is no way to make more.")
        }
        (None, true) => {
            "No solution: a complete search finds no way to cut it into unlike pieces.".into()
        }
        (None, false) => {
            "No way was found to cut it into unlike pieces. It is unproved that there is none."
                .into()
        }
    }
}

pub fn range([smallest, largest]: &[Extreme; 2]) -> String {
    let proof =
        |extreme: &Extreme| if extreme.is_proved { "proved" } else { "the best found, unproved" };
    format!(
        "The largest piece can have as many as {} ({}), and as few as {} ({}).",
        counted(largest.size, "cell"),
        proof(largest),
        smallest.size,
        proof(smallest)
    )
}

pub fn fields(most: &Most) -> Value {
    let extreme = |place: usize| {
        most.extremes.as_ref().map(|extremes| json!({ "cells": extremes[place].size, "proved": extremes[place].is_proved }))
    };
    json!({
        "pieces": most.pieces(),
        "proved": most.is_proved,
        "bound": most.bound,
        "census": most.census,
        "largest_piece": { "most": extreme(1), "least": extreme(0) },
    })
}
