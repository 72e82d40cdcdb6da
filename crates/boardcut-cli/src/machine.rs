//! What this machine has to give.

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// The bytes that the machine, and this process's cgroup, have free.
pub fn free_memory() -> u64 {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let cgroup = sysinfo::get_current_pid().ok().and_then(|pid| {
        let only_us = ProcessesToUpdate::Some(&[pid]);
        system.refresh_processes_specifics(
            only_us,
            false,
            ProcessRefreshKind::nothing().without_tasks(),
        );
        system.process(pid)?.cgroup_limits()
    });
    // A cgroup's own figure for free memory leaves out cached files, which it would give up.
    let in_cgroup = cgroup.map(|limits| limits.total_memory.saturating_sub(limits.rss));
    // Zero means that the system does not say.
    let in_machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    in_machine.into_iter().chain(in_cgroup).min().unwrap_or(u64::MAX)
}
