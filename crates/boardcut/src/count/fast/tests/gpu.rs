//! Every route on the best adapter, with buffers so small that arrays are cut into pages.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use boardcut_gpu::{Adapter, Class, Gpu};
use num_bigint::BigUint;

use super::{Bench, cone, meter, reference};
use crate::count::cone::Cone;
use crate::count::fast::lattice::order::points_to_hold;
use crate::count::fast::offload::choice::faster;
use crate::count::fast::offload::race::Race;
use crate::count::fast::offload::{Offload, Spare};
use crate::count::fast::planner::{FastPlan, Goal};
use crate::count::fast::processor::Processor;
use crate::count::fast::slit::Depths;
use crate::count::fast::sweep::Holding;
use crate::count::plan::Plan;
use crate::count::residues::ledger::{Ledger, Share};
use crate::error::ErrorKind;
use crate::search::{Control, DeviceEvent, Meter};

fn open(binding: u64) -> Option<Gpu> {
    Adapter::for_tests().map(|adapter| Gpu::open(adapter, binding).unwrap())
}

fn spare(cone: &Cone, goal: Goal, cpu_seconds: f64) -> Spare {
    let plan = FastPlan::new(cone, goal, Processor::cpu(), &Control::new());
    Spare { plan, share: 1.0, race: Race::new(cpu_seconds) }
}

pub fn processors(binding: u64) -> Option<Vec<Processor>> {
    open(binding).map(|gpu| vec![Processor::Gpu(Arc::new(gpu))])
}

#[test]
fn rings_and_strips_agree_in_pages() {
    let Some(gpu) = processors(1024) else { return };
    for (side, lines, least_held) in [(2, 0, 0), (5, 1, 0), (14, 6, 0), (15, 3, 0), (16, 7, 1)] {
        let mut bench = Bench::new(cone(4, side, side), gpu.clone());
        let held = least_held * points_to_hold(side, least_held);
        let sweep = bench.ring(lines, held, Holding { named: 0, held });
        bench.assert_counts(&*sweep, (lines, held));
    }
    for (short, long) in [(2, 3), (3, 40), (8, 17), (9, 10)] {
        let mut bench = Bench::new(cone(2, short, long), gpu.clone());
        let sweep = bench.strip();
        bench.assert_counts(&*sweep, "strip");
    }
}

#[test]
fn slits_agree_in_pages() {
    let Some(gpu) = processors(2048) else { return };
    for (short, long, core, columns, group) in
        [(10, 11, 1, 2, 4), (11, 11, 2, 4, 2), (12, 12, 2, 2, 4), (11, 15, 3, 2, 4)]
    {
        let mut bench = Bench::new(cone(2, short, long), gpu.clone());
        let depths = Depths { core, blocks: 0, columns, part_arrows: 0 };
        let slit = bench.slit(depths, group);
        bench.assert_counts(&*slit, depths);
    }
}

/// A card's plan has wider windows than an imitation's, and asks how much memory is free.
#[test]
fn the_plans_of_a_card_agree() {
    let Some(mut gpu) = open(u64::MAX) else { return };
    gpu.class = Class::Discrete;
    let gpu = Arc::new(gpu);
    let mut bench = Bench::new(cone(4, 10, 10), vec![Processor::Gpu(Arc::clone(&gpu))]);
    bench.repeats = 1e4;
    let sweep = bench.ring(5, 0, Holding::default());
    bench.assert_counts(&*sweep, "wide windows");
    let offload = Offload::new(&cone(2, 12, 12), Goal::Count, gpu, None, &Control::new()).unwrap();
    assert_eq!(offload.run(&meter()), Ok(reference(&cone(2, 12, 12))));
}

#[test]
fn the_gpu_is_taken_only_where_it_gains_more_than_its_set_up() {
    let Some(gpu) = open(u64::MAX).map(Arc::new) else { return };
    let (cone, control) = (cone(2, 6, 6), Control::new());
    for (cpu_seconds, is_taken) in [(1.0, false), (1e9, true)] {
        let cpu = FastPlan::new(&cone, Goal::Count, Processor::cpu(), &control);
        let found = Ok(Some(Arc::clone(&gpu)));
        let plan =
            faster((&cone, Goal::Count, 1.0), || found, (cpu, cpu_seconds), &control).unwrap();
        assert_eq!(plan.describe().contains(&gpu.adapter.name), is_taken);
        assert_eq!(plan.run(&meter()), Ok(1018u32.into()));
    }
}

#[test]
fn the_largest_plans_fit_a_small_card() {
    let Some(mut gpu) = open(u64::MAX) else { return };
    gpu.class = Class::Discrete;
    let (processor, control) =
        (Processor::Gpu(Arc::new(gpu)), Control::new().memory(3_800_000_000));
    for cone in [cone(4, 40, 40), cone(2, 28, 28)] {
        for goal in [Goal::Count, Goal::Parts] {
            assert!(
                FastPlan::new(&cone, goal, processor.clone(), &control).memory() <= 3.8e9,
                "{cone:?}"
            );
        }
    }
}

#[test]
fn parts_have_the_values_that_the_cpu_gives() {
    let Some(gpu) = processors(1 << 16) else { return };
    let mut benches = [Bench::on_cpu(cone(4, 14, 14)), Bench::new(cone(4, 14, 14), gpu.clone())];
    let named = points_to_hold(14, 1);
    let [on_cpu, on_gpu] = [(0, named), (1, named + 2)].map(|(place, held): (usize, _)| {
        let sweep = benches[place].ring(3 + 4 * place as i32, held, Holding { named, held });
        benches[place].parts(&*sweep)
    });
    assert_eq!(on_gpu, on_cpu);

    let mut benches = [Bench::on_cpu(cone(2, 16, 16)), Bench::new(cone(2, 16, 16), gpu)];
    let [on_cpu, on_gpu] = [(0, 3, 2), (1, 4, 0)].map(|(place, core, blocks): (usize, _, _)| {
        let slit = benches[place].slit(Depths { core, blocks, columns: 4, part_arrows: 2 }, 2);
        benches[place].parts(&*slit)
    });
    assert_eq!(on_gpu, on_cpu);
}

#[test]
fn a_lost_device_keeps_its_shares_and_leaves_the_rest_to_the_cpu() {
    let (cone, primes) = (cone(4, 20, 20), [32749, 32717, 32713, 32693, 32653, 32633]);
    let shares = Vec::from_iter(
        primes.iter().cycle().take(60).map(|&prime| Share { part: 0, primes: vec![prime] }),
    );
    let paths = reference(&cone);
    for may_go_on in [true, false] {
        let Some(gpu) = open(u64::MAX).map(Arc::new) else { return };
        let (events, done) = (Mutex::new(Vec::new()), Mutex::new(Vec::new()));
        let hear = |event: &DeviceEvent| events.lock().unwrap().push(event.clone());
        let control = Control::new().on_device(&hear);
        let receive = |place: usize, residues: &[u16]| {
            assert_eq!(&paths % shares[place].primes[0], residues[0].into());
            done.lock().unwrap().push(place);
            gpu.lose();
            Ok(())
        };
        let spare = may_go_on.then(|| spare(&cone, Goal::Residue, 1e9));
        let offload =
            Offload::new(&cone, Goal::Residue, Arc::clone(&gpu), spare, &control).unwrap();
        let outcome =
            offload.run_shares(&Ledger::new(&shares, &receive), &Meter::new(&control, 1.0));

        let (mut done, events) = (done.into_inner().unwrap(), events.lock().unwrap());
        done.sort();
        if may_go_on {
            assert_eq!((outcome, done), (Ok(()), Vec::from_iter(0..shares.len())));
            assert!(matches!(events[..], [DeviceEvent::Chosen(_), DeviceEvent::Abandoned(_)]));
        } else {
            assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Machine);
            assert!((1..shares.len()).contains(&done.len()) && events.len() == 1);
        }
    }
}

#[test]
fn a_gpu_that_proves_slower_leaves_the_count_to_the_cpu() {
    let Some(gpu) = open(u64::MAX).map(Arc::new) else { return };
    let (cone, events) = (cone(4, 20, 20), Mutex::new(Vec::new()));
    let hear = |event: &DeviceEvent| events.lock().unwrap().extend(event.warning());
    let control = Control::new().on_device(&hear);
    // No GPU keeps up with a CPU that takes no time. Its shares arrive while it has more to do.
    let spare = Some(spare(&cone, Goal::Residue, 0.0));
    let offload = Offload::new(&cone, Goal::Residue, Arc::clone(&gpu), spare, &control).unwrap();
    let (shares, found) =
        (vec![Share { part: 0, primes: vec![32749] }; 60], Mutex::new(Vec::new()));
    let receive = |place, residues: &[u16]| {
        found.lock().unwrap().push((place, BigUint::from(residues[0])));
        Ok(())
    };
    offload.run_shares(&Ledger::new(&shares, &receive), &Meter::new(&control, 1.0)).unwrap();

    let (mut found, residue) = (found.into_inner().unwrap(), reference(&cone) % 32749u32);
    found.sort();
    assert_eq!(found, Vec::from_iter((0..60).map(|place| (place, residue.clone()))));
    assert_eq!(
        *events.lock().unwrap(),
        ["Going on with the CPU, since the GPU has proved slower."]
    );
    assert!(gpu.check().is_ok() && !offload.describe().contains(&gpu.adapter.name));
}

#[test]
fn a_stop_is_heard_while_the_gpu_is_sought() {
    let (cone, (_held, never)) = (cone(2, 6, 6), mpsc::channel::<()>());
    let is_sought = Arc::new(AtomicBool::new(false));
    let (signal, stop) = (Arc::clone(&is_sought), || is_sought.load(Relaxed));
    let find = move || {
        signal.store(true, Relaxed);
        _ = never.recv_timeout(Duration::from_secs(60));
        Ok(None)
    };
    let (cpu, control) = (spare(&cone, Goal::Count, 1e9).plan, Control::new().stop_when(&stop));
    let plan = faster((&cone, Goal::Count, 1.0), find, (cpu, 1e9), &control);
    assert_eq!(plan.err().map(|error| error.kind()), Some(ErrorKind::Stopped));
}
