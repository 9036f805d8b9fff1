//! Shapes made from the caller's arrays, whose lengths are checked here. The library copies them.
use crate::error::require;
use crate::raw::made;
use crate::{sys, Result, ShapeId, Vec2D, World, World2D};
use std::marker::PhantomData;
use std::mem::size_of;
use std::os::raw::c_void;
use std::ptr;

/// Points in space: a slice of `[f32; 3]`, `[f64; 3]` or `mint` vectors.
#[derive(Clone, Copy, Debug)]
pub struct Points<'a>(pub(crate) sys::amble_points, PhantomData<&'a ()>);

/// A slice of `f32` or `f64`.
#[derive(Clone, Copy, Debug)]
pub struct Numbers<'a>(sys::amble_points, PhantomData<&'a ()>);

/// Three a triangle: a slice of `u32` or `u16`.
#[derive(Clone, Copy, Debug)]
pub struct Indices<'a>(sys::amble_points, PhantomData<&'a ()>);

macro_rules! from_slices {
    ($($target:ident: $item:ty as $kind:ident;)*) => {$(
        impl<'a> From<&'a [$item]> for $target<'a> {
            fn from(items: &'a [$item]) -> Self {
                let (data, count) = (items.as_ptr().cast(), items.len());
                Self(sys::amble_points { data, count, stride: 0, r#type: sys::$kind }, PhantomData)
            }
        }
    )*};
}

from_slices! {
    Points: [f32; 3] as AMBLE_FLOAT;
    Points: [f64; 3] as AMBLE_DOUBLE;
    Points: mint::Vector3<f32> as AMBLE_FLOAT;
    Points: mint::Vector3<f64> as AMBLE_DOUBLE;
    Numbers: f32 as AMBLE_FLOAT;
    Numbers: f64 as AMBLE_DOUBLE;
    Indices: u32 as AMBLE_UINT32;
    Indices: u16 as AMBLE_UINT16;
}

impl<'a> Points<'a> {
    /// The first three of every `stride` floats, as in a vertex buffer.
    pub fn interleaved(floats: &'a [f32], stride: usize) -> Result<Self> {
        require(
            (3..=u16::MAX.into()).contains(&stride),
            "stride",
            "stride must be from 3 to 65535",
        )?;
        let count = (floats.len() + stride - 3) / stride;
        let stride = stride * size_of::<f32>();
        Ok(Self(sys::amble_points { count, stride, ..Numbers::from(floats).0 }, PhantomData))
    }
}

impl Numbers<'_> {
    /// The samples of a grid, and their type.
    pub(crate) fn of_grid(&self, sides: &[u32]) -> Result<(*const c_void, sys::amble_number_type)> {
        let count: u128 = sides.iter().map(|&side| u128::from(side)).product();
        require(
            self.0.count as u128 == count,
            "samples",
            "there must be one number for each sample",
        )?;
        Ok((self.0.data, self.0.r#type))
    }
}

fn materials(given: Option<&[u16]>, count: usize) -> Result<*const u16> {
    let fits = given.map_or(true, |given| given.len() == count);
    require(fits, "materials", "materials must have one entry for each triangle, cell or segment")?;
    Ok(given.map_or(ptr::null(), <[u16]>::as_ptr))
}

/// Two-sided triangles. They need not be welded, and may be degenerate.
#[derive(Clone, Copy, Debug)]
pub struct Mesh<'a> {
    /// The corners.
    pub vertices: Points<'a>,
    /// Without them, the vertices come in threes.
    pub indices: Option<Indices<'a>>,
    /// One a triangle; without them, the collider's is used.
    pub materials: Option<&'a [u16]>,
}

impl<'a> Mesh<'a> {
    /// An indexed mesh with no materials.
    pub fn new(vertices: impl Into<Points<'a>>, indices: impl Into<Indices<'a>>) -> Self {
        Self { vertices: vertices.into(), indices: Some(indices.into()), materials: None }
    }

    pub(crate) fn to_c(self) -> Result<sys::amble_mesh_def> {
        let mut def = unsafe { sys::amble_mesh_defaults() };
        let corners = self.indices.map_or(self.vertices.0.count, |indices| indices.0.count);
        require(corners % 3 == 0, "indices", "corners must come in threes")?;
        def.vertices = self.vertices.0;
        def.triangle_count = corners / 3;
        def.materials = materials(self.materials, def.triangle_count)?;
        if let Some(Indices(indices, _)) = self.indices {
            (def.indices, def.index_type) = (indices.data, indices.r#type);
        }
        Ok(def)
    }
}

/// `heights[k * columns + i]` is the Y at x = i × `cell[0]`, z = k × `cell[1]`. NaN is a hole.
#[derive(Clone, Copy, Debug)]
pub struct Heightfield<'a> {
    /// `columns` × `rows` of them.
    pub heights: Numbers<'a>,
    /// Samples along X.
    pub columns: u32,
    /// Samples along Z.
    pub rows: u32,
    /// The size of a cell along X and Z.
    pub cell: [f64; 2],
    /// One a cell; without them, the collider's is used.
    pub materials: Option<&'a [u16]>,
}

impl Heightfield<'_> {
    pub(crate) fn to_c(self) -> Result<sys::amble_heightfield_def> {
        let mut def = unsafe { sys::amble_heightfield_defaults() };
        (def.heights, def.r#type) = self.heights.of_grid(&[self.columns, self.rows])?;
        (def.columns, def.rows) = (self.columns, self.rows);
        [def.cell_x, def.cell_z] = self.cell;
        let cells = |samples: u32| samples.saturating_sub(1) as usize;
        def.materials = materials(self.materials, cells(self.columns) * cells(self.rows))?;
        Ok(def)
    }
}

/// A two-sided polyline. Segment i runs from point i to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chain<'a> {
    /// At least 2.
    pub points: &'a [Vec2D],
    /// A last segment leads back to the first point.
    pub closed: bool,
    /// One a segment; without them, the collider's is used.
    pub materials: Option<&'a [u16]>,
}

impl Chain<'_> {
    pub(crate) fn to_c(self) -> Result<sys::amble2_chain_def> {
        let mut def = unsafe { sys::amble2_chain_defaults() };
        (def.points, def.count, def.r#loop) =
            (self.points.as_ptr().cast(), self.points.len(), self.closed);
        def.materials = materials(self.materials, def.count.saturating_sub((!self.closed).into()))?;
        Ok(def)
    }
}

impl World {
    /// The convex hull of any cloud of points.
    pub fn create_hull<'a>(&mut self, points: impl Into<Points<'a>>) -> Result<ShapeId> {
        unsafe { made(|shape| sys::amble_shape_hull(self.raw, &points.into().0, shape)) }
    }

    /// A triangle mesh. It has no inside.
    pub fn create_mesh(&mut self, mesh: Mesh<'_>) -> Result<ShapeId> {
        let def = mesh.to_c()?;
        unsafe { made(|shape| sys::amble_shape_mesh(self.raw, &def, shape)) }
    }

    /// A height field. It has no inside.
    pub fn create_heightfield(&mut self, field: Heightfield<'_>) -> Result<ShapeId> {
        let def = field.to_c()?;
        unsafe { made(|shape| sys::amble_shape_heightfield(self.raw, &def, shape)) }
    }
}

impl World2D {
    /// A chain.
    pub fn create_chain(&mut self, chain: Chain<'_>) -> Result<ShapeId> {
        let def = chain.to_c()?;
        unsafe { made(|shape| sys::amble2_shape_chain(self.raw, &def, shape)) }
    }
}
