use crate::raw::{made, save};
use crate::{sys, Allocator, BaseWorld, Chain, Heightfield, Mesh, Points, Result, ShapeId, Vec2D};

/// A shape that is in no world yet. Make it on any thread; adding it then takes no time to speak of.
#[derive(Debug)]
pub struct Baked(*mut sys::amble_baked);

// Nothing changes it until a world takes it.
unsafe impl Send for Baked {}
unsafe impl Sync for Baked {}

impl Baked {
    fn make(
        allocator: Option<&Allocator>,
        call: impl FnOnce(*const sys::amble_allocator, *mut *mut sys::amble_baked) -> sys::amble_status,
    ) -> Result<Self> {
        unsafe { made(|baked| call(&Allocator::to_c(allocator), baked)).map(Self) }
    }

    /// A triangle mesh.
    pub fn mesh(mesh: Mesh<'_>, allocator: Option<&Allocator>) -> Result<Self> {
        let def = mesh.to_c()?;
        Self::make(allocator, |from, baked| unsafe { sys::amble_bake_mesh(from, &def, baked) })
    }

    /// A height field.
    pub fn heightfield(field: Heightfield<'_>, allocator: Option<&Allocator>) -> Result<Self> {
        let def = field.to_c()?;
        Self::make(allocator, |from, baked| unsafe {
            sys::amble_bake_heightfield(from, &def, baked)
        })
    }

    /// The convex hull of any cloud of points.
    pub fn hull<'a>(points: impl Into<Points<'a>>, allocator: Option<&Allocator>) -> Result<Self> {
        Self::make(allocator, |from, baked| unsafe {
            sys::amble_bake_hull(from, &points.into().0, baked)
        })
    }

    /// For a 2D world: the convex polygon round some points.
    pub fn polygon(points: &[Vec2D], allocator: Option<&Allocator>) -> Result<Self> {
        Self::make(allocator, |from, baked| unsafe {
            sys::amble2_bake_polygon(from, points.as_ptr().cast(), points.len(), baked)
        })
    }

    /// For a 2D world: a chain.
    pub fn chain(chain: Chain<'_>, allocator: Option<&Allocator>) -> Result<Self> {
        let def = chain.to_c()?;
        Self::make(allocator, |from, baked| unsafe { sys::amble2_bake_chain(from, &def, baked) })
    }

    /// Checks and reads what [`save`](Self::save) wrote.
    pub fn load(data: &[u8], allocator: Option<&Allocator>) -> Result<Self> {
        Self::make(allocator, |from, baked| unsafe {
            sys::amble_baked_load(from, data.as_ptr().cast(), data.len(), baked)
        })
    }

    /// Writes it in a versioned, endian-safe form.
    pub fn save(&self, out: &mut Vec<u8>) -> Result<()> {
        unsafe {
            save(out, |buffer, capacity, size| {
                sys::amble_baked_save(self.0, buffer, capacity, size)
            })
        }
    }
}

impl Drop for Baked {
    fn drop(&mut self) {
        unsafe { sys::amble_baked_destroy(self.0) }
    }
}

impl<D> BaseWorld<D> {
    /// Makes a baked shape one of this world's.
    pub fn create_baked(&mut self, baked: Baked) -> Result<ShapeId> {
        let shape = unsafe { made(|shape| sys::amble_shape_baked(self.raw, baked.0, shape))? };
        std::mem::forget(baked);
        Ok(shape)
    }
}
