use crate::error::check;
use crate::raw::{guarded, or_null, slice};
use crate::{sys, BaseWorld, Command, Command2D, Result, WalkResult, WalkResult2D, World, World2D};
use std::mem::size_of;
use std::ops::Range;
use std::os::raw::c_void;

/// A job system.
///
/// # Safety
///
/// `parallel_for` must run `task` on ranges that cover `0..count` exactly once, and return only when
/// all are done.
pub unsafe trait Jobs {
    /// Shares out one loop, on any threads.
    fn parallel_for(&self, count: usize, task: &(dyn Fn(Range<usize>) + Sync));
}

/// Starts up to this many threads for each loop. An engine's own pool costs less.
#[derive(Clone, Copy, Debug)]
pub struct Threads(pub usize);

unsafe impl Jobs for Threads {
    fn parallel_for(&self, count: usize, task: &(dyn Fn(Range<usize>) + Sync)) {
        let share = count / self.0.max(1) + 1;
        std::thread::scope(|scope| {
            for begin in (share..count).step_by(share) {
                scope.spawn(move || task(begin..count.min(begin + share)));
            }
            task(0..count.min(share));
        });
    }
}

unsafe extern "C" fn parallel_for(
    context: *mut c_void,
    task: sys::amble_task,
    work: *mut c_void,
    count: usize,
) {
    let (jobs, work) = (*context.cast::<&dyn Jobs>(), work as usize);
    if let Some(task) = task {
        guarded(|| {
            jobs.parallel_for(count, &|range| task(work as *mut c_void, range.start, range.end))
        });
    }
}

type Step<C, R> = unsafe extern "C" fn(
    *mut sys::amble_world,
    *const C,
    usize,
    f64,
    *const sys::amble_jobs,
    *mut R,
) -> sys::amble_status;

impl<D> BaseWorld<D> {
    unsafe fn step<Given, C, R>(
        &mut self,
        step: Step<C, R>,
        commands: &[Given],
        dt: f64,
        jobs: Option<&dyn Jobs>,
    ) -> Result<&[R]> {
        let count = commands.len();
        self.crowd.resize(count * size_of::<R>() / size_of::<u64>() + 1, 0);
        let results = self.crowd.as_mut_ptr().cast();
        let raw_jobs = jobs.as_ref().map(|jobs| sys::amble_jobs {
            parallel_for: Some(parallel_for),
            context: jobs as *const &dyn Jobs as *mut c_void,
        });
        check(step(self.raw, commands.as_ptr().cast(), count, dt, or_null(&raw_jobs), results))?;
        Ok(slice(results, count))
    }
}

impl World {
    /// Moves a crowd by one tick, and gives a report for each command. The result depends neither on
    /// their order nor on threads.
    pub fn step_crowd(
        &mut self,
        commands: &[Command],
        dt: f64,
        jobs: Option<&dyn Jobs>,
    ) -> Result<impl ExactSizeIterator<Item = WalkResult<'_>>> {
        let results = unsafe { self.step(sys::amble_crowd_step, commands, dt, jobs)? };
        Ok(results.iter().map(|result| unsafe { WalkResult::from_c(result) }))
    }
}

impl World2D {
    /// As [`World::step_crowd`].
    pub fn step_crowd(
        &mut self,
        commands: &[Command2D],
        dt: f64,
        jobs: Option<&dyn Jobs>,
    ) -> Result<impl ExactSizeIterator<Item = WalkResult2D<'_>>> {
        let results = unsafe { self.step(sys::amble2_crowd_step, commands, dt, jobs)? };
        Ok(results.iter().map(|result| unsafe { WalkResult2D::from_c(result) }))
    }
}
