use crate::error::check;
use crate::raw::{cast, guarded};
use crate::{sys, BaseWorld, CharacterId, ColliderId, MaterialRole, Owner, Result, Role};
use std::os::raw::c_void;

type Accept<'a> = dyn Fn(&Owner) -> bool + Send + Sync + 'a;
type RoleOf<'a> = dyn Fn(&Owner, u16, Role) -> Role + Send + Sync + 'a;

/// What a character or a query meets. By default: every solid collider.
pub struct Filter<'a> {
    /// Meets what shares a bit of its layer with this.
    pub mask: u64,
    /// Queries only: meet sensors, water and ladders too.
    pub sensors: bool,
    /// Queries only: meet solid characters too.
    pub characters: bool,
    /// Colliders that it passes through.
    pub ignore: Vec<ColliderId>,
    /// A character that it passes through.
    pub ignore_character: Option<CharacterId>,
    /// Other roles for the materials of grids.
    pub roles: Vec<MaterialRole>,
    /// Whether to meet an owner. Asked anew on each move and query.
    pub accept: Option<Box<Accept<'a>>>,
    /// The last word on the role of a grid's material. `roles` is faster.
    pub role_of: Option<Box<RoleOf<'a>>>,
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self {
            mask: u64::MAX,
            sensors: false,
            characters: false,
            ignore: Vec::new(),
            ignore_character: None,
            roles: Vec::new(),
            accept: None,
            role_of: None,
        }
    }
}

unsafe extern "C" fn accept(context: *mut c_void, owner: *const sys::amble_owner) -> bool {
    let callback = (*context.cast::<Filter>()).accept.as_ref();
    guarded(|| callback.map_or(true, |accept| accept(&cast(*owner))))
}

unsafe extern "C" fn role_of(
    context: *mut c_void,
    grid: *const sys::amble_owner,
    material: u16,
    role: sys::amble_role,
) -> sys::amble_role {
    let callback = (*context.cast::<Filter>()).role_of.as_ref();
    guarded(|| callback.map_or(role, |role_of| role_of(&cast(*grid), material, cast(role)) as u32))
}

impl Filter<'_> {
    /// Good for as long as `self` stays where it is.
    pub(crate) fn to_c(&self) -> sys::amble_filter {
        sys::amble_filter {
            mask: self.mask,
            sensors: self.sensors,
            characters: self.characters,
            ignore: self.ignore.as_ptr().cast(),
            ignore_count: self.ignore.len(),
            ignore_character: unsafe { cast(self.ignore_character.unwrap_or_default()) },
            roles: self.roles.as_ptr().cast(),
            role_count: self.roles.len(),
            accept: self.accept.as_ref().and(Some(accept)),
            role_of: self.role_of.as_ref().and(Some(role_of)),
            context: self as *const Self as *mut c_void,
            ..unsafe { sys::amble_filter_defaults() }
        }
    }
}

impl<D> BaseWorld<D> {
    /// Changes what a character meets.
    pub fn set_character_filter(
        &mut self,
        character: CharacterId,
        filter: Filter<'static>,
    ) -> Result<()> {
        let filter = Box::new(filter);
        unsafe {
            check(sys::amble_character_set_filter(self.raw, cast(character), &filter.to_c()))?
        };
        self.filters.insert(character, filter);
        Ok(())
    }
}
