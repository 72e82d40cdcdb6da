//! Requests as Python and the page send them, and the rules that they settle.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use boardcut::error::{Remedy, Result};
use boardcut::read::{ReadOptions, Source};
use boardcut::report::{self, Event, ListRequest, PackRequest, SplitRequest};
use boardcut::search::Control;
use serde_json::{Value, from_value, json};

/// Only a mirror image halves it.
const ARCH: &str = "####\n#..#\n#..#";
/// Only a half turn does.
const STEP: &str = "###.\n#..#\n.###";

fn split(text: &str, request: Value) -> Result<Value> {
    let (source, request) =
        (Source::typed(text, &ReadOptions::new())?, from_value(request).unwrap());
    let report = report::split(&source, &request, &Control::new(), &mut ())?;
    Ok(report.json(|remedy| format!("<{remedy:?}>")))
}

#[test]
fn the_request_decides_and_else_the_header() {
    for header in [None, Some("no-flip"), Some("no-turn")] {
        for option in [None, Some("flip"), Some("no-flip"), Some("no-turn")] {
            let rule = option.or(header).unwrap_or("flip");
            let lines =
                header.map(|it| format!("// A title\n// boardcut: {it}\n")).unwrap_or_default();
            for (board, is_solved) in [(ARCH, rule == "flip"), (STEP, rule != "no-turn")] {
                let reply =
                    split(&(lines.clone() + board), json!({"pieces": 2, "turning": option}))
                        .unwrap();
                assert_eq!(reply["fixed"] != "0", is_solved, "{header:?} {option:?} {board}");
                let advice = match (option, header) {
                    (Some(_), Some(_)) => Remedy::AllowFlip,
                    (Some(option), None) => Remedy::LeaveOut(option),
                    (None, _) => Remedy::EditHeader(rule, Some(2)),
                };
                let reason = reply["reason"].as_str().unwrap_or_default();
                assert_eq!(reason.ends_with(&format!("<{advice:?}>")), !is_solved, "{reason}");
            }
        }
    }
}

#[test]
fn a_stopped_split_tells_every_number_of_pieces_with_what_it_had_found() {
    let source = Source::typed("12x12", &ReadOptions::new()).unwrap();
    // Halves are far too many for their brief search, so they wait while the next is tried.
    let is_stopped = AtomicBool::new(false);
    let watch = |stage: &str| _ = is_stopped.fetch_or(stage.contains("in 3 pieces"), Relaxed);
    let (stop, mut halves) = (|| is_stopped.load(Relaxed), 0);
    let control = Control::new().on_stage(&watch).stop_when(&stop);
    let report = report::split(&source, &SplitRequest::default(), &control, &mut |event: Event| {
        if let Event::Found(found) = event {
            halves += usize::from(found.dissection().unwrap().pieces() == 2);
        }
        Ok(())
    });
    let reply = report.unwrap().data;
    let numbers = Vec::from_iter(reply.by_pieces.iter().filter_map(|part| part.pieces));
    assert_eq!(numbers, [2, 3, 4, 6, 8, 9, 12, 16, 18, 24, 36, 48, 72, 144]);
    assert!(halves > 1 && reply.pieces.is_none() && !reply.search.complete);
    assert_eq!(reply.by_pieces[0].search.found, Some((halves as u64).into()));
}

#[test]
fn a_count_that_stops_at_its_limit_has_met_that_many() {
    for (pieces, limit) in [(2, 10), (4, 5), (12, 50)] {
        let request =
            json!({"pieces": pieces, "count": true, "limit": limit, "convention": "fixed"});
        let found: u64 = split("6x6", request).unwrap()["found"].as_str().unwrap().parse().unwrap();
        assert!(found >= limit, "{pieces} pieces: {found}");
    }
}

#[test]
fn a_set_that_will_not_do_is_blamed_on_what_named_it() {
    let refusal = |text: &str, request: Value| {
        let request: PackRequest = from_value(request).unwrap();
        let source = Source::typed(text, &request.reading(ReadOptions::new())).unwrap();
        report::pack(&source, &request, &Control::new(), &mut ()).unwrap_err().remedy().cloned()
    };
    let twice = ["tetrominoes", "tetrominoes"];
    assert_eq!(refusal("4x10", json!({"piece_set": twice})), Some(Remedy::Option("piece_set")));
    let text = "// boardcut: tetrominoes, tetrominoes\n####\n####";
    assert_eq!(refusal(text, json!({})), Some(Remedy::Header(Some(1))));
    assert_eq!(refusal(text, json!({"piece_set": []})), Some(Remedy::NameSet));
}

#[test]
fn a_request_holds_only_its_own_options() {
    assert!(
        from_value::<SplitRequest>(json!({"most": true})).unwrap_err().to_string().contains("most")
    );
    for name in ["limit", "pieces"] {
        let refusal = split("2x2", json!({ name: 0 })).unwrap_err();
        assert_eq!(refusal.remedy(), Some(&Remedy::Option(name)));
    }
}

#[test]
fn a_run_of_a_listing_is_the_same_by_walking_and_by_counting() {
    let entries = |options: Value| {
        let mut request = json!({"family": "halves", "size": "8"});
        request.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
        let (request, mut all): (ListRequest, _) = (from_value(request).unwrap(), Vec::new());
        let keep = &mut |event: Event| {
            if let Event::Found(found) = event {
                all.push(json!([found, found.details()]));
            }
            Ok(())
        };
        report::list(&request, &Control::new(), keep).unwrap();
        all
    };
    for (from, length) in [(1, 2), (700, 2), (50_000, 2), (92_263, 1)] {
        let one_by_one =
            (from..from + length).flat_map(|it| entries(json!({"index": it.to_string()})));
        assert_eq!(
            entries(json!({"from": from.to_string(), "limit": 2})),
            Vec::from_iter(one_by_one)
        );
    }
}
