use crate::error::check;
use crate::raw::{cast, made, text};
use crate::{
    sys, Allocator, CharacterId, Contact2D, Filter, Move, Pose, Push2D, Result, Role, Surface,
    Surface2D, WorldDef,
};
use std::collections::HashMap;
use std::marker::PhantomData;
use std::os::raw::c_void;
use std::sync::Arc;

/// Marks a 3D world.
pub enum Three {}
/// Marks a 2D world.
pub enum Two {}

/// A 3D world.
pub type World = BaseWorld<Three>;
/// A 2D world. Y may point up or down, and lengths may be in any unit.
pub type World2D = BaseWorld<Two>;

/// Owns shapes, colliders and characters. Use it as a [`World`] or a [`World2D`].
///
/// A report borrows its world, so it cannot be read after its arrays are gone:
///
/// ```compile_fail,E0499
/// # fn run(world: &mut amble::World, hero: amble::CharacterId) -> amble::Result<()> {
/// let report = world.walk(hero, &Default::default(), 0.1)?;
/// world.destroy_character(hero)?;
/// println!("{:?}", report.movement.events);
/// # Ok(()) }
/// ```
///
/// Queries take `&self` and may run on many threads. Nothing can edit the world meanwhile:
///
/// ```compile_fail,E0502
/// # fn run(world: &mut amble::World) {
/// std::thread::scope(|scope| {
///     scope.spawn(|| world.hash());
///     world.advance(0.1);
/// });
/// # }
/// ```
pub struct BaseWorld<D> {
    pub(crate) raw: *mut sys::amble_world,
    /// Boxed, since C keeps their addresses.
    pub(crate) filters: HashMap<CharacterId, Box<Filter<'static>>>,
    pub(crate) moves: HashMap<CharacterId, Vec<Arc<dyn Move>>>,
    /// The results of the last crowd, in words so that either kind is aligned.
    pub(crate) crowd: Vec<u64>,
    dimensions: PhantomData<D>,
}

// Calls on `&self` only read the C world, and every callback that it keeps is `Send + Sync`.
unsafe impl<D> Send for BaseWorld<D> {}
unsafe impl<D> Sync for BaseWorld<D> {}

type Create = unsafe extern "C" fn(
    *const sys::amble_world_def,
    *mut *mut sys::amble_world,
) -> sys::amble_status;

impl<D> BaseWorld<D> {
    fn create(create: Create, def: &WorldDef, allocator: Option<&Allocator>) -> Result<Self> {
        let mut def = unsafe { def.to_c() };
        def.allocator = Allocator::to_c(allocator);
        let raw = unsafe { made(|world| create(&def, world))? };
        Ok(Self {
            raw,
            filters: HashMap::new(),
            moves: HashMap::new(),
            crowd: Vec::new(),
            dimensions: PhantomData,
        })
    }

    /// Removes a character.
    pub fn destroy_character(&mut self, character: CharacterId) -> Result<()> {
        unsafe { check(sys::amble_character_destroy(self.raw, cast(character)))? };
        self.filters.remove(&character);
        self.moves.remove(&character);
        Ok(())
    }

    /// The world as the calls of [`sys`] take it.
    pub fn as_ptr(&self) -> *mut sys::amble_world {
        self.raw
    }
}

impl<D> Drop for BaseWorld<D> {
    fn drop(&mut self) {
        unsafe { sys::amble_world_destroy(self.raw) }
    }
}

impl World {
    /// An empty world.
    pub fn new() -> Result<Self> {
        Self::with(&WorldDef::default(), None)
    }

    /// An empty world, with options.
    pub fn with(def: &WorldDef, allocator: Option<&Allocator>) -> Result<Self> {
        Self::create(sys::amble_world_create, def, allocator)
    }
}

impl World2D {
    /// An empty world.
    pub fn new() -> Result<Self> {
        Self::with(&WorldDef::default(), None)
    }

    /// An empty world, with options.
    pub fn with(def: &WorldDef, allocator: Option<&Allocator>) -> Result<Self> {
        Self::create(sys::amble2_world_create, def, allocator)
    }
}

/// The library's version, as "major.minor.patch".
pub fn version() -> &'static str {
    unsafe { text(sys::amble_version()) }
}

impl Default for Pose {
    fn default() -> Self {
        Pose::at([0.0; 3])
    }
}

impl Surface {
    /// The field `role`, as its enum.
    pub fn role(&self) -> Role {
        role_from(self.role)
    }
}

impl Surface2D {
    /// The field `role`, as its enum.
    pub fn role(&self) -> Role {
        role_from(self.role)
    }
}

fn role_from(number: u8) -> Role {
    assert!(number <= Role::OneWay as u8, "{number} is no role");
    unsafe { cast(u32::from(number)) }
}

/// The contacts or pushes of a 2D move: an iterator, which works each one out as it is read.
#[derive(Clone, Copy, Debug)]
pub struct Flattened<'a, T> {
    first: *const c_void,
    next: u32,
    count: u32,
    borrowed: PhantomData<&'a [T]>,
}

unsafe impl<T> Send for Flattened<'_, T> {}
unsafe impl<T> Sync for Flattened<'_, T> {}

impl<T: Copy> Flattened<'_, T> {
    pub(crate) unsafe fn new(first: *const c_void, count: usize) -> Self {
        Self { first, next: 0, count: count as u32, borrowed: PhantomData }
    }

    fn read<C: Copy>(
        &mut self,
        item: unsafe extern "C" fn(*const sys::amble2_move_result, u32) -> C,
    ) -> Option<T> {
        (self.next < self.count).then(|| unsafe {
            self.next += 1;
            let result = sys::amble2_move_result {
                contacts: self.first,
                pushes: self.first,
                contact_count: self.count,
                push_count: self.count,
                ..std::mem::zeroed()
            };
            cast(item(&result, self.next - 1))
        })
    }
}

impl Iterator for Flattened<'_, Contact2D> {
    type Item = Contact2D;
    fn next(&mut self) -> Option<Contact2D> {
        self.read(sys::amble2_result_contact)
    }
}

impl Iterator for Flattened<'_, Push2D> {
    type Item = Push2D;
    fn next(&mut self) -> Option<Push2D> {
        self.read(sys::amble2_result_push)
    }
}
