#![doc = include_str!("../README.md")]

mod allocator;
mod baked;
mod crowd;
mod draw;
mod error;
mod filter;
mod geometry;
mod grids;
mod moves;
mod raw;
mod settings;
mod source;
mod world;

#[allow(dead_code, unused_parens, clippy::all)]
mod generated {
    use crate::error::check;
    use crate::raw::{all_hits, cast, or_null, save, slice};
    use crate::{sys, BaseWorld, Filter, Flattened, Result, Tick, World, World2D};
    use std::mem::zeroed;

    include!("generated.rs");
}

pub use allocator::Allocator;
pub use amble_sys as sys;
pub use baked::Baked;
pub use crowd::{Jobs, Threads};
pub use draw::Painter;
pub use error::{Error, Result};
pub use filter::Filter;
pub use generated::*;
pub use geometry::{Chain, Heightfield, Indices, Mesh, Numbers, Points};
pub use grids::Voxels;
pub use mint;
pub use moves::{Move, Tick};
pub use settings::SettingInfo;
pub use source::Sink;
pub use world::{version, BaseWorld, Flattened, Three, Two, World, World2D};
