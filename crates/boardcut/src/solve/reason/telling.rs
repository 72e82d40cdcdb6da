//! A course as steps that a reader can follow. Each has one or two sentences, and includes its copies.

use super::course::{Course, Entry, Event};
use super::finding::{Fault, Finding};
use super::grade::Rule;
use super::layout::Layout;
use super::marked::{Cell, Marked};
use super::motions::{carriages, clause, kinds, legend, supposition};
use super::solver::{Refutation, Solver};
use super::state::State;
use super::step::{Progress, Step};
use super::survey::Survey;
use super::wording::{Saying, Speaker};
use crate::words::counted;

/// The most layouts that are ruled out one by one.
const RULED_OUT: usize = 5;

pub const COPY: &str =
    "All the pieces have one shape, so what is known of one holds for the others. Copy it to them.";

pub fn steps(course: &Course) -> Vec<Step> {
    let (site, mut before, mut steps) = (course.site, &course.start, Vec::new());
    let is_failure =
        |entry: &&Entry| matches!(entry.event, Event::RuledOut(..) | Event::RuledOutByTrials(..));
    let mut entries = &course.entries[..];
    while let [entry, rest @ ..] = entries {
        let speaker = Speaker { site, layout: entry.layout, state: before };
        let unsaid = entries.iter().take_while(is_failure).count().saturating_sub(RULED_OUT);
        if unsaid > 1 {
            let reason = format!(
                "Of the ways in which the pieces might lie, {unsaid} fail quickly. The others need a closer look."
            );
            let why = entries[..unsaid].iter().flat_map(|it| told(speaker, it, before));
            let why = why.map(|it| Step { why: Vec::new(), ..it }).collect();
            steps.push(Step { why, ..plain(speaker, Rule::Motion, reason, Vec::new(), before) });
            entries = &entries[unsaid..];
            continue;
        }
        let copies = rest
            .first()
            .filter(|it| matches!(it.event, Event::Carried) && !settles_layout(&entry.event));
        before = &copies.unwrap_or(entry).state;
        steps.extend(told(speaker, entry, before));
        entries = &rest[usize::from(copies.is_some())..];
    }
    steps.iter_mut().zip(0..).for_each(|(step, place)| step.place = place);
    steps
}

fn settles_layout(event: &Event) -> bool {
    matches!(event, Event::Clue | Event::Outline(_) | Event::Settled(_) | Event::Searched(None))
}

/// `after` has the copies of what the entry finds.
fn told(speaker: Speaker, entry: &Entry, after: &State) -> Vec<Step> {
    let (site, own) = (speaker.site, &entry.state);
    let noun = site.grid.noun();
    let say = |rule, reason: String, cells| {
        concluded(speaker, Saying { rule, reason, cells }, [own, after])
    };
    vec![match &entry.event {
        Event::Found(findings) => concluded(speaker, speaker.findings(findings), [own, after]),
        Event::Carried => plain(speaker, Rule::Carry, COPY.into(), Vec::new(), after),
        Event::Outline(ways @ 2..) => {
            let text = format!(
                "Whatever their shape, the pieces can lie in this outline in just {ways} ways. Try each in turn."
            );
            plain(speaker, Rule::Outline, text, Vec::new(), after)
        }
        Event::Clue | Event::Outline(_) | Event::Settled(_) | Event::Searched(None) => {
            return entry
                .layout
                .map(|layout| settled(speaker, &entry.event, layout, after))
                .unwrap_or_default();
        }
        Event::RuledOut(layout, refutation) => {
            let mut start = speaker.state.clone();
            let is_sound = start.adopt(site, layout).is_ok();
            let supposed = Speaker { site, layout: Some(layout), state: &start };
            let (fault, end) = refuted(speaker, supposed, refutation, is_sound);
            Step {
                text: format!(
                    "Suppose that {}. That fails, since {fault}.",
                    supposition(site, layout)
                ),
                cites_motions: !layout.can_be_stated,
                ..end
            }
        }
        Event::RuledOutByTrials(layout) => {
            let text = format!(
                "Suppose that {}. That fails, since every choice of cuts soon breaks a rule.",
                supposition(site, layout)
            );
            let step = plain(speaker, Rule::Trial, text, Vec::new(), after);
            Step {
                carriages: carriages(site, layout),
                cites_motions: !layout.can_be_stated,
                ..step
            }
        }
        Event::Tried(trial) => {
            let mut start = speaker.state.clone();
            let _ = start.learn(trial.cells, trial.supposes_join);
            let (fault, end) =
                refuted(speaker, Speaker { state: &start, ..speaker }, &trial.refutation, true);
            let guess = if trial.supposes_join {
                "Without the new cut"
            } else {
                "With a cut in place of the new join"
            };
            let step = say(
                Rule::Trial,
                format!("{guess}, the dashed lines would follow, and {fault}."),
                Vec::new(),
            );
            Step { cells: end.cells, supposed: end.supposed, why: end.why, ..step }
        }
        Event::Copied(cell) => {
            let text =
                "The shaded piece is whole, and its copies can fill the rest in just one way.";
            plain(speaker, Rule::Shape, text.into(), speaker.patch(*cell), after)
        }
        Event::Chosen(cells) => {
            let reason = format!(
                "The board is symmetric, so you may choose an answer that parts the shaded {noun}s."
            );
            say(Rule::Symmetry, reason, cells.to_vec())
        }
        Event::Searched(Some(cells)) => say(
            Rule::Search,
            format!(
                "No rule applies, but a long search settles the side between the shaded {noun}s."
            ),
            cells.to_vec(),
        ),
    }]
}

/// A layout that has no plain words is given away in two rungs, so that the player may find the rest.
fn settled(speaker: Speaker, event: &Event, layout: &Layout, after: &State) -> Vec<Step> {
    let (site, before) = (speaker.site, speaker.state);
    let (rule, opening) = match event {
        Event::Clue => (Rule::Clue, "The clue says that"),
        Event::Settled(1) => {
            (Rule::Outline, "Of the ways for the pieces to lie in this outline, all fail but this:")
        }
        Event::Settled(_) => (
            Rule::Outline,
            "The ways for the pieces to lie that do not fail give the same cuts, so take it that",
        ),
        Event::Searched(_) => (Rule::Search, "No rule applies, but a long search shows that"),
        _ => (Rule::Outline, "In this outline, the pieces can lie in just one way:"),
    };
    let rung = |step| Step { is_rung: true, ..step };
    if layout.can_be_stated {
        return vec![rung(plain(
            speaker,
            rule,
            format!("{opening} {}.", clause(site, layout)),
            Vec::new(),
            after,
        ))];
    }
    let (noun, others) = (site.grid.noun(), if site.pieces == 2 { "other" } else { "others" });
    let kind =
        format!("{opening} one piece is carried onto the {others} by {}.", kinds(site, layout));
    let corner = format!(
        "The shaded {noun}s are the same corner of different pieces. {}",
        legend(site, layout)
    );
    vec![
        rung(plain(Speaker { layout: None, ..speaker }, rule, kind, Vec::new(), before)),
        Step {
            cites_motions: true,
            ..rung(plain(speaker, rule, corner, layout.seeds.clone(), after))
        },
    ]
}

fn plain(speaker: Speaker, rule: Rule, text: String, cells: Vec<Cell>, after: &State) -> Step {
    let Speaker { site, layout, state } = speaker;
    let step = Step::new(site, (rule, text, cells), state, after);
    Step {
        layout: layout.map(|it| clause(site, it)),
        carriages: layout.map(|it| carriages(site, it)).unwrap_or_default(),
        ..step
    }
}

/// A reason, and a sentence that says what to draw. `own` is known without the copies.
fn concluded(
    speaker: Speaker,
    Saying { rule, reason, cells }: Saying,
    [own, after]: [&State; 2],
) -> Step {
    let bare = plain(speaker, rule, reason, cells.clone(), own);
    let deed = match (&bare.gain.joins[..], &bare.links[..]) {
        ([], []) => "So cut there",
        ([], _) => "So the ends of the dotted line share a piece",
        _ => "So join it up",
    };
    let copies = match speaker.site.pieces {
        _ if own == after => "",
        2 => ", and likewise in the other piece",
        _ => ", and likewise in the other pieces",
    };
    let whole = plain(speaker, rule, String::new(), cells, after);
    // What a join implies is drawn too, and so it must be said.
    let is_cut = bare.gain.joins.is_empty() && bare.links.is_empty();
    let forced = match (whole.gain.cuts.is_empty(), whole.gain.joins.is_empty()) {
        (false, _) if !is_cut => "; the new cuts follow",
        (_, false) if is_cut => "; the new joins follow",
        _ => "",
    };
    let text = format!("{} {deed}{copies}{forced}.", bare.text);
    Step { text, links: bare.links, own: bare.gain, ..whole }
}

/// The step that takes back a player's claim, after those that hold.
pub fn mistake(site: &Marked, (cells, is_join): ([Cell; 2], bool), known: &State) -> Step {
    let (noun, claim) =
        (site.grid.noun(), if is_join { "in one piece" } else { "in different pieces" });
    let mut claimed = known.clone();
    let _ = claimed.learn(cells, is_join);
    let text = match Survey::new(site, &claimed, None) {
        Err(Fault::Excess(cell, kind)) if is_join && claimed.are_joined(cell, cells[0]) => {
            let speaker = Speaker { site, layout: None, state: known };
            let most = kind.map_or_else(|| counted(site.size, noun), |kind| speaker.share(kind));
            format!(
                "You have the two shaded {noun}s in one piece, which then holds more than {most}. So take that back."
            )
        }
        _ => format!(
            "No answer agrees with all that you have. You have the two shaded {noun}s {claim}, so take that back."
        ),
    };
    let mut step = Step::new(site, (Rule::Mistake, text, cells.into()), known, known);
    let list = if is_join { &mut step.gain.joins } else { &mut step.gain.cuts };
    list.push(cells.map(|cell| site.squares[cell]));
    step
}

/// The clause of the fault that a supposition ends in, and a step that shows it. If the supposition
/// `is_sound` at first, that step has the findings that lead to the fault.
fn refuted(
    known: Speaker,
    supposed: Speaker,
    whole: &Refutation,
    is_sound: bool,
) -> (String, Step) {
    let Speaker { site, layout, state: start } = supposed;
    let (short, states) = match is_sound {
        true => Solver { site, layout }.shorten(start, whole),
        false => (whole.clone(), Vec::new()),
    };
    let as_supposed = |step: Step, end: &State| {
        // The rules rely on the cuts that the layout itself makes, so those are drawn too.
        let mut end = end.clone();
        let own =
            site.edges.iter().filter(|&&[a, b]| layout.is_some_and(|it| it.keeps_apart(a, b)));
        own.for_each(|&cells| _ = end.learn(cells, false));
        Step {
            supposed: Progress::between(site, known.state, &end),
            gain: Progress::default(),
            scene: Progress::between(site, &State::new(site), known.state),
            ..step
        }
    };
    let link = |(finding, ends): (&Finding, &[State])| {
        let speaker = Speaker { state: &ends[0], ..supposed };
        let mut own = ends[0].clone();
        let _ = own.learn(finding.cells, finding.joins());
        as_supposed(concluded(speaker, speaker.findings(&[*finding]), [&own, &ends[1]]), &ends[1])
    };
    let why = short.chain.iter().zip(states.windows(2)).map(link).collect();
    let end = Speaker { state: states.last().unwrap_or(known.state), ..supposed };
    let (fault, cells) = end.fault(short.fault);
    let step = as_supposed(plain(end, Rule::Motion, String::new(), cells, end.state), end.state);
    (fault, Step { why, layout: None, ..step })
}

/// Those of a whole course that a player has yet to take. A step that was taken but not copied
/// becomes a step that copies it.
pub fn remaining(site: &Marked, steps: Vec<Step>, player: &State) -> Vec<Step> {
    let is_open = |pair: &[_; 2]| {
        site.cell(pair[0]).zip(site.cell(pair[1])).is_some_and(|(a, b)| player.is_open(a, b))
    };
    let has_news = |it: &Progress| it.cuts.iter().chain(&it.joins).any(is_open);
    let rest = |mut step: Step| {
        if !step.is_drawn() {
            return (step.links.is_empty() || step.links.iter().any(is_open)).then_some(step);
        }
        has_news(&step.gain).then_some(())?;
        let is_begun = step.own != Progress::default() && !has_news(&step.own);
        if is_begun {
            (step.rule, step.text) = (Rule::Carry, COPY.into());
            (step.cells, step.links, step.supposed, step.why) = Default::default();
        }
        step.gain.cuts.retain(is_open);
        step.gain.joins.retain(is_open);
        Some(step)
    };
    let mut steps = Vec::from_iter(steps.into_iter().filter_map(rest));
    steps.truncate(steps.iter().rposition(Step::is_drawn).map_or(0, |last| last + 1));
    steps
}
