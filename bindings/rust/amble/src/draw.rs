use crate::error::check;
use crate::raw::{self, cast, guarded};
use crate::{sys, Aabb, CharacterId, Rect2D, Result, Vec2D, Vec3, World, World2D};
use std::os::raw::{c_char, c_void};

/// Receives debug drawing, in the vectors `V` of its world. Colours are 0xRRGGBB.
pub trait Painter<V> {
    /// Draws a line.
    fn line(&mut self, from: V, to: V, colour: u32);

    /// Writes a label.
    fn text(&mut self, _at: V, _text: &str) {}

    /// How far down a character's floor ray looks, in body heights.
    fn floor_range(&self) -> f64 {
        10.0
    }
}

impl<V, F: FnMut(V, V, u32)> Painter<V> for F {
    fn line(&mut self, from: V, to: V, colour: u32) {
        self(from, to, colour);
    }
}

unsafe extern "C" fn line<P: Painter<V>, V: Copy, C: Copy>(
    context: *mut c_void,
    from: C,
    to: C,
    colour: u32,
) {
    guarded(|| (*context.cast::<P>()).line(cast(from), cast(to), colour));
}

unsafe extern "C" fn text<P: Painter<V>, V: Copy, C: Copy>(
    context: *mut c_void,
    at: C,
    text: *const c_char,
) {
    guarded(|| (*context.cast::<P>()).text(cast(at), raw::text(text)));
}

macro_rules! drawing {
    ($world:ty, $vector:ty, $region:ty, $defaults:path, $draw_world:path, $draw_character:path) => {
        impl $world {
            /// Draws a wireframe of all geometry that reaches into a region, coloured by role.
            pub fn draw_world<P: Painter<$vector>>(
                &self,
                region: $region,
                painter: &mut P,
            ) -> Result<()> {
                unsafe {
                    check($draw_world(
                        self.raw,
                        cast(region),
                        &drawing!(P, painter, $vector, $defaults),
                    ))
                }
            }

            /// Draws a character's body, its last contacts, its floor ray, and a line on its state.
            pub fn draw_character<P: Painter<$vector>>(
                &self,
                id: CharacterId,
                painter: &mut P,
            ) -> Result<()> {
                unsafe {
                    check($draw_character(
                        self.raw,
                        cast(id),
                        &drawing!(P, painter, $vector, $defaults),
                    ))
                }
            }
        }
    };
    ($type:ty, $painter:ident, $vector:ty, $defaults:path) => {{
        let mut draw = $defaults();
        draw.floor_range = $painter.floor_range();
        draw.line = Some(line::<$type, $vector, _>);
        draw.text = Some(text::<$type, $vector, _>);
        draw.context = ($painter as *mut $type).cast();
        draw
    }};
}

drawing!(
    World,
    Vec3,
    Aabb,
    sys::amble_draw_defaults,
    sys::amble_draw_world,
    sys::amble_draw_character
);
drawing!(
    World2D,
    Vec2D,
    Rect2D,
    sys::amble2_draw_defaults,
    sys::amble2_draw_world,
    sys::amble2_draw_character
);
