//! Moves of a game's own.
use crate::error::check;
use crate::raw::{cast, guarded, slice};
use crate::{sys, BaseWorld, CharacterId, Contact, Result};
use std::marker::PhantomData;
use std::os::raw::c_void;
use std::sync::Arc;

/// One tick of one walker, or one part of a long tick. Its vectors are in the body's frame: +Y is
/// up, +X is its side, and the origin is its feet.
pub struct Tick<'a> {
    pub(crate) raw: *mut sys::amble_tick,
    lent: PhantomData<&'a mut ()>,
}

impl Tick<'_> {
    /// Those of the whole tick so far, in world axes.
    pub fn contacts(&self) -> &[Contact] {
        unsafe { slice((*self.raw).contacts.cast(), (*self.raw).contact_count as usize) }
    }
}

/// A move or a mode. It may be asked more than once for a tick, so it keeps what it must remember
/// in `tick.state_mut().data`, which is saved, hashed and rolled back. A closure is one with only
/// `plan`.
///
/// ```
/// # use amble::*;
/// # let mut world = World::new()?;
/// # let hero = world.create_character(&Default::default())?;
/// let glide = |tick: &mut Tick<'_>| {
///     if tick.input().jump {
///         tick.set_max_fall_speed(2.0);
///     }
///     false
/// };
/// world.set_character_moves(hero, vec![std::sync::Arc::new(glide)])?;
/// let report = world.walk(hero, &Input { jump: true, ..Default::default() }, 0.5)?;
/// assert_eq!(report.velocity.y, -2.0);
/// # Ok::<(), Error>(())
/// ```
pub trait Move: Send + Sync {
    /// Before the body moves. A move changes the tick and returns false. A mode also sets its
    /// travel, and returns true: no later move is then planned, the built-in ones included.
    fn plan(&self, _tick: &mut Tick<'_>) -> bool {
        false
    }

    /// After the body has moved, whoever planned that.
    fn after(&self, _tick: &mut Tick<'_>) {}
}

impl<F: Fn(&mut Tick<'_>) -> bool + Send + Sync> Move for F {
    fn plan(&self, tick: &mut Tick<'_>) -> bool {
        self(tick)
    }
}

unsafe extern "C" fn plan(raw: *mut sys::amble_tick, context: *mut c_void) -> bool {
    guarded(|| (*context.cast::<Arc<dyn Move>>()).plan(&mut Tick { raw, lent: PhantomData }))
}

unsafe extern "C" fn after(raw: *mut sys::amble_tick, context: *mut c_void) {
    guarded(|| (*context.cast::<Arc<dyn Move>>()).after(&mut Tick { raw, lent: PhantomData }));
}

impl<D> BaseWorld<D> {
    /// Gives a character these moves, in place of any that it had. They are planned in order, before
    /// the built-in ones, and are not saved.
    pub fn set_character_moves(
        &mut self,
        character: CharacterId,
        moves: Vec<Arc<dyn Move>>,
    ) -> Result<()> {
        let to_c = |each: &Arc<dyn Move>| sys::amble_custom_move {
            plan: Some(plan),
            after: Some(after),
            context: each as *const Arc<dyn Move> as *mut c_void,
        };
        let raw: Vec<_> = moves.iter().map(to_c).collect();
        unsafe {
            check(sys::amble_character_set_moves(
                self.raw,
                cast(character),
                raw.as_ptr(),
                raw.len(),
            ))?
        };
        self.moves.insert(character, moves);
        Ok(())
    }
}
