//! Puzzles in play.

use boardcut::count::Family;
use boardcut::dudeney::Dudeney;
use boardcut::grid::{Convention, Dissection, Guide, Turning};
use boardcut::list::Listing;
use boardcut::read::{ReadOptions, Source, read_drawings};
use boardcut::report::play::{Attempt, Game, Goal, Judgement, Standing};
use boardcut::search::Control;

fn posed(game: Game) -> (Game, Goal) {
    let goal = game.goal(&Control::new()).unwrap();
    (game, goal)
}

fn own(board: &str, pieces: usize) -> (Game, Goal) {
    let source = Source::typed(board, &ReadOptions::new()).unwrap();
    posed(Game::split(source, pieces, Turning::Flip).unwrap())
}

fn dudeney(number: u32) -> (Game, Goal) {
    posed(Dudeney::get(number).unwrap().game().unwrap())
}

/// A digit is a colour, and a hyphen none.
fn coloured(text: &str) -> Attempt {
    let mut attempt = Attempt::default();
    let cells = text.chars().filter(|&it| it != ' ');
    attempt.colours = cells.map(|it| it.to_digit(10).map(|it| it as usize)).collect();
    attempt
}

fn cut_out(game: &Game, answer: &Dissection) -> Attempt {
    let (layout, mut attempt) = (game.layout(), Attempt::default());
    let piece = |tile: usize| answer.piece_at(layout.tiles[tile].cell.0, layout.tiles[tile].cell.1);
    let sides = layout.sides.iter().enumerate();
    attempt.cuts =
        sides.filter(|(_, it)| piece(it.tiles.0) != piece(it.tiles.1)).map(|it| it.0).collect();
    attempt
}

fn judge((game, goal): &(Game, Goal), attempt: &Attempt) -> Judgement {
    game.judge(goal, attempt).unwrap()
}

#[test]
fn a_hunt_keeps_each_distinct_way_once() {
    for (play, size, ways) in
        [(own("4x4", 2), "4", 6), (dudeney(290), "5", 15), (dudeney(288), "6", 255)]
    {
        assert_eq!(play.1.ways, Some(ways));
        let all = Listing::new(Family::Halves, size.parse().unwrap(), Convention::Fixed).unwrap();
        let (mut finds, mut headings) = (Vec::new(), Vec::new());
        for solution in all.iter() {
            let mut attempt = cut_out(&play.0, solution.dissection());
            attempt.finds = finds.clone();
            let judgement = judge(&play, &attempt);
            let standing =
                if judgement.find.is_some() { Standing::Right } else { Standing::Repeated };
            assert_eq!(judgement.standing, standing);
            headings.extend(judgement.find.is_some().then_some(judgement.heading));
            finds.extend(judgement.find);
        }
        assert_eq!(finds.len(), ways);
        assert_eq!(headings.iter().position(|it| it.starts_with("Solved")), Some(ways - 1));
        let damaged = [finds.clone(), finds.clone(), vec![vec![0], vec![9999]]].concat();
        assert_eq!(play.0.sound_finds(damaged), finds);
    }
}

#[test]
fn a_repeat_says_how_it_was_moved() {
    let play = own("4x4", 2);
    let first = judge(&play, &coloured("0000 000- 0--- ----")).find.unwrap();
    for (text, how) in [
        ("0000 -000 ---0 ----", "seen in a mirror"),
        ("0000 000- 0--- ----", "again"),
        ("--00 ---0 -000 --00", ""),
        ("-000 --00 --00 ---0", "turned round"),
    ] {
        let mut attempt = coloured(text);
        attempt.finds = vec![first.clone()];
        let judgement = judge(&play, &attempt);
        match how {
            "" => assert_eq!(judgement.heading, "A new way! That makes 2 of 6."),
            _ => assert!(judgement.reasons[0].starts_with("It is your no. 1, "), "{judgement:?}"),
        }
        assert!(how.is_empty() || judgement.reasons[0].contains(how), "{judgement:?}");
    }
}

#[test]
fn the_hints_alone_finish_every_game() {
    let sphinx = own("// grid: triangle\n....#\n...###\n..#########\n.###########", 4);
    let hexagons = own("// grid: hexagon\n. # #\n # . #\n. # #", 3);
    for play in [288, 289, 290, 291, 293, 294].map(dudeney).into_iter().chain([sphinx, hexagons]) {
        let mut attempt = Attempt::default();
        for _ in 0..play.1.ways.unwrap_or(1).min(20) {
            let hints = play.0.giveaways(&attempt, &Control::new()).unwrap();
            assert_eq!(hints.pieces.len(), play.1.pieces);
            attempt.hinted = hints.stretches.into_iter().flat_map(|it| it.cuts).collect();
            let judgement = judge(&play, &attempt);
            assert_eq!(judgement.standing, Standing::Right, "{}", play.1.title);
            attempt.finds.extend(judgement.find);
        }
    }
}

#[test]
fn faults_go_by_colour_and_blame_whole_pieces() {
    let play = own("AA\n##", 2);
    let judgement = judge(&play, &coloured("00 11"));
    assert_eq!((judgement.standing, &judgement.tiles[..]), (Standing::Wrong, &[0, 1][..]));
    assert!(judgement.reasons[0].starts_with("The yellow piece holds 2 of the 2 marks A"));
    let judgement = judge(&play, &coloured("01 11"));
    assert!(judgement.reasons[0].ends_with("has 3 cells, and the yellow piece has 1."));

    let judgement = judge(&own("4x4", 2), &coloured("0000 0001 1111 1110"));
    assert_eq!(judgement.reasons[1], "The yellow cells are in 2 separate parts.");
    assert_eq!(judgement.tiles, [15]);

    let mut slit = coloured("0000 0000 ---- ----");
    slit.cuts = vec![0];
    assert!(judge(&own("4x4", 2), &slit).reasons[0].starts_with("A cut ends inside"));
}

#[test]
fn the_chapter_keeps_its_secrets_and_blames_no_innocent() {
    assert!(dudeney(291).1.hint_note.unwrap().starts_with("There is one answer."));

    let chinese = dudeney(293);
    let judgement = judge(&chinese, &coloured(&format!("0{}", "1".repeat(63))));
    assert_eq!(judgement.reasons, ["You have 2 pieces, no two alike. More can be done."]);
    assert!(!chinese.1.statement.contains("18"));

    // His answer, with a square of the E given to the L.
    let text = Dudeney::get(294).unwrap().printed_answers.unwrap().replace("LLLEE", "LLLLE");
    let (sentence, spoilt) = (dudeney(294), read_drawings(text.as_bytes()).unwrap());
    let spoilt = &spoilt.all[0].dissection;
    let judgement = judge(&sentence, &cut_out(&sentence.0, spoilt));
    let name = |&tile: &usize| spoilt.name(spoilt.piece_at(tile / 8, tile % 8).unwrap());
    assert_eq!(judgement.tiles.len(), 15);
    assert!(judgement.tiles.iter().map(name).all(|name| name == "L" || name == "E"));
}

#[test]
fn advice_leads_to_the_answer_and_names_a_mistake() {
    for play in [own("#★★#\n●###\n#●##\n####", 2), own("##..\n##..\n####\n####", 4)] {
        let mut attempt = Attempt::default();
        while judge(&play, &attempt).standing != Standing::Right {
            let advice = play.0.advice(&attempt, &Control::new()).unwrap();
            assert!(advice.cuts.len() + advice.joins.len() > 0 || advice.told > attempt.told);
            assert!(!advice.text.is_empty());
            attempt.told = advice.told;
            attempt.cuts.extend(advice.cuts);
            attempt.joins.extend(advice.joins);
        }
    }
    let advice = own("AA\n##", 2).0.advice(&coloured("00 --"), &Control::new()).unwrap();
    assert_eq!((advice.is_mistake, advice.tiles, advice.joins), (true, vec![0, 1], vec![]));
}

#[test]
fn a_layout_is_proved_once_and_then_stays_on_the_board() {
    let (play, mut attempt) =
        (own("######\n#LLL##\n##CC##\n##CC##\nL#####\n######", 4), Attempt::default());
    let mut suppositions = 0;
    while judge(&play, &attempt).standing != Standing::Right {
        let advice = play.0.advice(&attempt, &Control::new()).unwrap();
        suppositions += usize::from(advice.text.starts_with("Suppose"));
        assert!(!advice.is_layout_known || advice.guides == [Guide::Centre((3.0, 3.0))]);
        attempt.told = advice.told;
        attempt.cuts.extend(advice.cuts);
        attempt.joins.extend(advice.joins);
    }
    assert_eq!(suppositions, 4);
}

#[test]
fn a_cut_that_is_shown_follows_the_answer_that_was_begun() {
    let play = own("L##L\n####\n####", 2);
    for colours in ["-000 ---- ----", "000- ---- ----"] {
        let attempt = coloured(colours);
        let is_coloured = |tile: usize| attempt.colours[tile].is_some();
        for hint in play.0.giveaways(&attempt, &Control::new()).unwrap().stretches {
            let sides = hint.cuts.iter().map(|&side| play.0.layout().sides[side].tiles);
            assert!(
                sides.into_iter().all(|(a, b)| !is_coloured(a) || !is_coloured(b)),
                "{colours}"
            );
        }
    }
}

#[test]
fn a_listing_runs_on_from_any_index() {
    let listing = Listing::new(Family::Quarters, "6".parse().unwrap(), Convention::Oeis).unwrap();
    for skipped in [0, 1, 30, 36, 37, 50] {
        let control = Control::new();
        let run = listing.starting_at(&(skipped + 1).into(), &control).unwrap();
        assert!(run.map(Result::unwrap).eq(listing.iter().skip(skipped)));
    }
}
