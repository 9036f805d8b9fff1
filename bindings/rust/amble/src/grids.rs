//! Distance fields, voxels and tiles.
use crate::error::{check, require};
use crate::raw::{cast, guarded, hand_over, made, release};
use crate::{sys, Aabb, Cell, Numbers, Result, ShapeId, Tile2D, Vec3, World, World2D};
use std::os::raw::c_void;

/// The options of a voxel grid.
#[derive(Clone, Copy, Debug)]
pub struct Voxels {
    /// The size of a cell along each axis.
    pub cell: Vec3,
    /// The material of cells that are not loaded: 0 for empty.
    pub unloaded: u16,
}

impl Default for Voxels {
    fn default() -> Self {
        Self { cell: [1.0; 3].into(), unloaded: 0 }
    }
}

impl Voxels {
    unsafe fn to_c(self) -> sys::amble_voxels_def {
        sys::amble_voxels_def {
            cell: cast(self.cell),
            unloaded: self.unloaded,
            ..sys::amble_voxels_defaults()
        }
    }
}

unsafe extern "C" fn distance<F: Fn(Vec3) -> f64>(
    context: *mut c_void,
    point: sys::amble_vec3,
) -> f64 {
    guarded(|| (*context.cast::<F>())(cast(point)))
}

unsafe extern "C" fn read<F: Fn(Cell) -> Option<u16>>(
    context: *mut c_void,
    cell: sys::amble_cell,
    material: *mut u16,
) -> bool {
    let answer = guarded(|| (*context.cast::<F>())(cast(cell)));
    *material = answer.unwrap_or(0);
    answer.is_some()
}

fn require_block(materials: &[u16], spans: &[(i32, i32)]) -> Result<()> {
    let count: i128 =
        spans.iter().map(|&(min, max)| i128::from(max) - i128::from(min) + 1).product();
    require(
        materials.len() as i128 == count,
        "materials",
        "materials must have one entry for each cell from min to max",
    )
}

impl World {
    /// A signed distance field from samples `cell` apart, with X running fastest.
    pub fn create_sdf<'a>(
        &mut self,
        values: impl Into<Numbers<'a>>,
        counts: [u32; 3],
        cell: f64,
    ) -> Result<ShapeId> {
        let (values, r#type) = values.into().of_grid(&counts)?;
        unsafe {
            let def =
                sys::amble_sdf_def { values, r#type, counts, cell, ..sys::amble_sdf_defaults() };
            made(|shape| sys::amble_shape_sdf(self.raw, &def, shape))
        }
    }

    /// A signed distance field from a function, which is dropped with the shape.
    pub fn create_sdf_with<F>(&mut self, bounds: Aabb, function: F) -> Result<ShapeId>
    where
        F: Fn(Vec3) -> f64 + Send + Sync + 'static,
    {
        unsafe {
            hand_over(function, |context| {
                let mut def = sys::amble_sdf_defaults();
                (def.bounds, def.context) = (cast(bounds), context);
                def.distance = Some(distance::<F>);
                def.release = Some(release::<F>);
                made(|shape| sys::amble_shape_sdf(self.raw, &def, shape))
            })
        }
    }

    /// A grid that stores its own cells.
    pub fn create_voxels(&mut self, options: Voxels) -> Result<ShapeId> {
        unsafe { made(|grid| sys::amble_shape_voxels(self.raw, &options.to_c(), grid)) }
    }

    /// A grid that reads the game's cells from `min` to `max`; `None` is one that is not loaded.
    /// Report edits with [`voxels_changed`](Self::voxels_changed).
    pub fn create_voxels_with<F>(
        &mut self,
        options: Voxels,
        min: Cell,
        max: Cell,
        cells: F,
    ) -> Result<ShapeId>
    where
        F: Fn(Cell) -> Option<u16> + Send + Sync + 'static,
    {
        unsafe {
            hand_over(cells, |context| {
                let mut def = options.to_c();
                (def.min, def.max, def.context) = (cast(min), cast(max), context);
                def.read = Some(read::<F>);
                def.release = Some(release::<F>);
                made(|grid| sys::amble_shape_voxels(self.raw, &def, grid))
            })
        }
    }

    /// Copies a block of cells into a stored grid: `min` to `max` inclusive, X fastest, then Y.
    pub fn write_voxels(
        &mut self,
        grid: ShapeId,
        min: Cell,
        max: Cell,
        materials: &[u16],
    ) -> Result<()> {
        require_block(materials, &[(min.x, max.x), (min.y, max.y), (min.z, max.z)])?;
        unsafe {
            check(sys::amble_voxels_write(
                self.raw,
                cast(grid),
                cast(min),
                cast(max),
                materials.as_ptr(),
            ))
        }
    }
}

impl World2D {
    /// Copies in a block of tiles: `min` to `max` inclusive, row by row.
    pub fn write_tiles(
        &mut self,
        map: ShapeId,
        min: Tile2D,
        max: Tile2D,
        materials: &[u16],
    ) -> Result<()> {
        require_block(materials, &[(min.x, max.x), (min.y, max.y)])?;
        unsafe {
            check(sys::amble2_tiles_write(
                self.raw,
                cast(map),
                cast(min),
                cast(max),
                materials.as_ptr(),
            ))
        }
    }
}
