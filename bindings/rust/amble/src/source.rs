//! Another engine's world as a source of geometry.
use crate::raw::{cast, guarded, hand_over, made, release};
use crate::{sys, Aabb, ColliderId, Points, Result, SourceBody, SourceConvex, Vec3, World};
use std::marker::PhantomData;
use std::os::raw::c_void;

/// Takes what the host hands back. Each call returns false once no more is wanted.
pub struct Sink<'a>(*mut sys::amble_sink, PhantomData<&'a ()>);

impl Sink<'_> {
    /// Starts a body; the pieces that follow are its own.
    pub fn body(&mut self, body: &SourceBody) -> bool {
        unsafe { sys::amble_sink_body(self.0, &body.to_c()) }
    }

    /// A two-sided triangle, in the body's frame. `id` is unique in the body, and stable.
    pub fn triangle(&mut self, id: u32, corners: [Vec3; 3], material: u16) -> bool {
        unsafe { sys::amble_sink_triangle(self.0, id, corners.as_ptr().cast(), material) }
    }

    /// A convex piece. Only a hull needs points.
    pub fn convex(&mut self, convex: &SourceConvex, points: Option<Points<'_>>) -> bool {
        unsafe {
            let mut raw = convex.to_c();
            raw.points = points.map_or(raw.points, |given| given.0);
            sys::amble_sink_convex(self.0, &raw)
        }
    }
}

unsafe extern "C" fn gather<F: Fn(Aabb, Sink<'_>)>(
    context: *mut c_void,
    aabb: sys::amble_aabb,
    sink: *mut sys::amble_sink,
) {
    guarded(|| (*context.cast::<F>())(cast(aabb), Sink(sink, PhantomData)));
}

impl World {
    /// Adds a source, which hands to the sink every piece that is in a box, or passed through it
    /// during this tick. It is a collider, and is removed as one. A key of 0 takes the next free one.
    pub fn create_source<F>(&mut self, key: u64, source: F) -> Result<ColliderId>
    where
        F: Fn(Aabb, Sink<'_>) + Send + Sync + 'static,
    {
        unsafe {
            hand_over(source, |context| {
                let mut def = sys::amble_source_defaults();
                (def.key, def.context) = (key, context);
                def.gather = Some(gather::<F>);
                def.release = Some(release::<F>);
                made(|collider| sys::amble_source_create(self.raw, &def, collider))
            })
        }
    }
}
