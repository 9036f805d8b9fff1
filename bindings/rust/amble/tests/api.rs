use amble::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::Arc;

const DT: f64 = 1.0 / 60.0;

fn near(got: f64, want: f64) {
    assert!((got - want).abs() < 1e-6, "{got} is not {want}");
}

fn add(world: &mut World, shape: ShapeId, position: [f64; 3]) -> Result<ColliderId> {
    world.create_collider(&ColliderDef { shape, pose: Pose::at(position), ..Default::default() })
}

/// A floor, a wall whose face is at x = 2, and a character at the origin.
fn yard() -> Result<(World, CharacterId)> {
    let mut world = World::new()?;
    let (floor, wall) =
        (world.create_plane([0.0, 1.0, 0.0], 0.0)?, world.create_box([1.0, 5.0, 5.0])?);
    add(&mut world, floor, [0.0; 3])?;
    add(&mut world, wall, [3.0, 0.0, 0.0])?;
    let hero = world.create_character(&CharacterDef {
        position: [0.0, 0.01, 0.0].into(),
        ..Default::default()
    })?;
    Ok((world, hero))
}

fn top(world: &World) -> Result<Option<f64>> {
    Ok(world.raycast([0.25, 9.0, 0.5], [0.0, -20.0, 0.0], None)?.map(|hit| hit.point.y))
}

fn assert_top(height: f64, make: impl FnOnce(&mut World) -> Result<ShapeId>) -> Result<()> {
    let mut world = World::new()?;
    let shape = make(&mut world)?;
    add(&mut world, shape, [0.0; 3])?;
    near(top(&world)?.unwrap(), height);
    Ok(())
}

fn cell(x: i32, y: i32, z: i32) -> Cell {
    Cell { x, y, z }
}

#[test]
fn errors_carry_their_cause() -> Result<()> {
    let (mut world, hero) = yard()?;
    assert!(world
        .create_sphere(-1.0)
        .unwrap_err()
        .to_string()
        .starts_with("radius must be above 0"));
    assert_eq!(world.create_sdf(&[0f32; 7][..], [2; 3], 1.0).unwrap_err().field, "samples");
    assert_eq!(world.restore(&[0; 40]).unwrap_err().code, ErrorCode::Corrupt);
    world.destroy_character(hero)?;
    assert_eq!(world.character_hash(hero).unwrap_err().code, ErrorCode::StaleId);
    assert_eq!(world.find_character(1), None);
    Ok(())
}

#[test]
fn a_report_lists_its_contacts() -> Result<()> {
    let (mut world, hero) = yard()?;
    let report = world.move_character(hero, [5.0, 0.0, 0.0], DT)?;
    near(report.position.x, 1.69);
    let wall = report.contacts.iter().find(|contact| contact.kind == ContactKind::Wall).unwrap();
    assert_eq!((wall.surface.owner.key, wall.surface.role()), (2, Role::Solid));

    let mut flat = World2D::new()?;
    let shape = flat.create_tiles(&Default::default())?;
    flat.write_tiles(shape, Tile2D { x: 2, y: 0 }, Tile2D { x: 2, y: 1 }, &[7, 7])?;
    flat.create_collider(&ColliderDef2D { shape, ..Default::default() })?;
    let hero = flat.create_character(&Default::default())?;
    let contact = flat.move_character(hero, [5.0, 0.0], DT)?.contacts.next().unwrap();
    assert_eq!((contact.surface.material, contact.normal.x), (7, -1.0));
    let mut lines = 0;
    flat.draw_character(hero, &mut |_, _, _| lines += 1)?;
    assert!(lines > 4);
    Ok(())
}

#[test]
fn filters_may_borrow_for_a_query_and_are_kept_for_a_character() -> Result<()> {
    let (mut world, hero) = yard()?;
    let (ball, wanted, mut hits) = (Volume::sphere([0.0, 9.0, 0.0], 3.0), [2], Vec::new());
    world.cast_all(&ball, [0.0, -20.0, 0.0], None, &mut hits)?;
    assert_eq!(hits.len(), 2);
    let filter = Filter {
        accept: Some(Box::new(|owner| wanted.contains(&owner.key))),
        ..Default::default()
    };
    world.cast_all(&ball, [0.0, -20.0, 0.0], Some(&filter), &mut hits)?;
    assert_eq!(hits.len(), 1);

    let key = Arc::new(1);
    let kept = key.clone();
    world.set_character_filter(
        hero,
        Filter { accept: Some(Box::new(move |owner| owner.key == *kept)), ..Default::default() },
    )?;
    near(world.move_character(hero, [5.0, 0.0, 0.0], DT)?.position.x, 5.0);
    world.destroy_character(hero)?;
    assert_eq!(Arc::strong_count(&key), 1);
    Ok(())
}

#[test]
fn each_kind_of_array_and_callback_makes_its_shape() -> Result<()> {
    let buffer = [-9f32, 2., -9., 0., 9., 2., -9., 0., 0., 2., 9.];
    let vertices = Points::interleaved(&buffer, 4)?;
    let mesh = Mesh::new(vertices, &[0u16, 1, 2][..]);
    let mut bytes = Vec::new();
    Baked::mesh(mesh, None)?.save(&mut bytes)?;
    let baked = std::thread::spawn(move || Baked::load(&bytes, None)).join().unwrap()?;
    let heights = [0.0, 4.0, 0.0, 4.0];
    let field = Heightfield {
        heights: Numbers::from(&heights[..] as &[f64]),
        columns: 2,
        rows: 2,
        cell: [1.0; 2],
        materials: None,
    };
    let bounds = Aabb { min: [-2.0; 3].into(), max: [2.0; 3].into() };
    assert_top(2.0, |world| world.create_mesh(mesh))?;
    assert_top(2.0, |world| world.create_hull(vertices))?;
    assert_top(2.0, |world| world.create_baked(baked))?;
    assert_top(1.0, |world| world.create_heightfield(field))?;
    assert_top(1.0, |world| world.create_sdf_with(bounds, |point| point.y - 1.0))?;
    assert_top(3.0, |world| {
        world.create_voxels_with(Voxels::default(), cell(0, 0, 0), cell(3, 5, 3), |at| {
            Some((at.y < 3).into())
        })
    })?;
    assert_top(1.5, |world| {
        let grid = world.create_voxels(Voxels::default())?;
        let boxes = [Aabb { min: [0.0; 3].into(), max: [1.0, 0.5, 1.0].into() }];
        world.define_voxels(grid, 2, &MaterialDef { boxes: &boxes, ..Default::default() })?;
        world.write_voxels(grid, cell(0, 0, 0), cell(0, 1, 0), &[1, 2])?;
        Ok(grid)
    })
}

#[test]
fn a_source_is_asked_and_then_dropped() -> Result<()> {
    let mut world = World::new()?;
    let half = Arc::new(Vec3::from([1.0; 3]));
    let source = |half: Arc<Vec3>| {
        move |_: Aabb, mut sink: Sink<'_>| {
            sink.body(&SourceBody { id: 1, ..Default::default() });
            sink.convex(&SourceConvex { half: *half, ..Default::default() }, None);
        }
    };
    let collider = world.create_source(7, source(half.clone()))?;
    assert!(world.create_source(7, source(half.clone())).is_err());
    near(top(&world)?.unwrap(), 1.0);
    world.destroy_collider(collider)?;
    assert_eq!((top(&world)?, Arc::strong_count(&half)), (None, 1));
    Ok(())
}

#[test]
fn threads_change_no_bits() -> Result<()> {
    let play = |jobs: Option<&dyn Jobs>| {
        let (mut world, _) = yard()?;
        let mut commands = [Command::default(); 500];
        for (i, command) in (0..).zip(&mut commands) {
            command.character = world.create_character(&Default::default())?;
            command.input.wish.x = f64::from(i) / 500.0;
        }
        for _ in 0..20 {
            assert!(world.step_crowd(&commands, DT, jobs)?.all(|report| !report.movement.overlap));
        }
        std::thread::scope(|scope| scope.spawn(|| world.hash()).join().unwrap())
    };
    assert_eq!(play(None)?, play(Some(&Threads(3)))?);
    Ok(())
}

#[test]
fn states_roll_back_and_pack() -> Result<()> {
    let (mut world, hero) = yard()?;
    let (mut saved, mut packed) = (Vec::new(), Vec::new());
    let (first, hash) = (world.get_character_state(hero)?, world.hash()?);
    world.save(&mut saved)?;
    world.walk(hero, &Input::default(), DT)?;
    let second = world.get_character_state(hero)?;
    assert_ne!(second.flags & state_flag::GROUNDED, 0);
    second.pack(Some(&first), &mut packed)?;
    assert_eq!(State::unpack(&packed, Some(&first))?, second);
    world.restore(&saved)?;
    assert_eq!(world.hash()?, hash);
    Ok(())
}

#[test]
fn settings_are_described() -> Result<()> {
    let mut settings = Settings::blocky().scaled(100.0);
    near(settings.get(&SettingInfo::find("radius").unwrap()), 40.0);
    let solver = SettingInfo::all().find(|each| each.choices.contains(&"discrete")).unwrap();
    settings.set(&solver, 1.0)?;
    assert_eq!(settings.solver, Solver::Discrete);
    self_check()
}

/// Goes along X at 3, and counts the ticks on which a wall held it back.
struct Rail;

impl Move for Rail {
    fn plan(&self, tick: &mut Tick<'_>) -> bool {
        let wall = tick.find_wall([1.0, 0.0, 0.0], 5.0);
        assert_eq!(wall.map(|hit| hit.surface.owner.key), Some(2));
        tick.set_velocity([3.0, 0.0, 0.0]);
        tick.set_travel([3.0 * tick.dt(), 0.0, 0.0]);
        true
    }

    fn after(&self, tick: &mut Tick<'_>) {
        tick.state_mut().data[0] += u64::from(tick.wall());
    }
}

#[test]
fn a_mode_of_the_games_own_is_rolled_back() -> Result<()> {
    let (mut world, hero) = yard()?;
    world.set_character_moves(hero, vec![Arc::new(Rail)])?;
    let start = world.get_character_state(hero)?;
    for _ in 0..2 {
        world.set_character_state(hero, &start)?;
        for _ in 0..40 {
            world.walk(hero, &Input::default(), DT)?;
        }
        // 1.69 is reached on the 34th tick.
        let end = world.get_character_state(hero)?;
        near(end.position.x, 1.69);
        assert_eq!(end.data[0], 7);
    }
    Ok(())
}

#[test]
fn helpers_for_drawing_keep_their_state() -> Result<()> {
    let (mut world, hero) = yard()?;
    world.advance(DT)?;
    world.move_character(hero, [1.0, 0.0, 0.0], DT)?;
    near(world.interpolate_character(hero, 0.25)?.position.x, 0.25);
    let mut correction = Correction::default();
    correction.add([1.0, 0.0, 0.0], [0.0; 3])?;
    near(correction.offset.x, 1.0);
    let mut arm = CameraArm::default();
    let camera = world.update_camera_arm(&mut arm, [0.0, 2.0, 0.0], [5.0, 0.0, 0.0], DT, None)?;
    assert!(camera.x <= 2.0 - arm.radius && camera.x > 1.0);
    near(arm.length, camera.x);
    Ok(())
}

/// Counts the bytes that are out, and refuses a block of a megabyte.
#[derive(Default)]
struct Budget(AtomicUsize);

unsafe impl GlobalAlloc for Budget {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() >= 1 << 20 {
            return std::ptr::null_mut();
        }
        self.0.fetch_add(layout.size(), SeqCst);
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        self.0.fetch_sub(layout.size(), SeqCst);
        System.dealloc(memory, layout);
    }
}

#[test]
fn an_allocator_gets_every_block_back_and_is_let_go() -> Result<()> {
    let budgets: [Arc<Budget>; 2] = Default::default();
    let allocator = |which: usize| Allocator::new(budgets[which].clone());
    let heights = vec![2.0f32; 1 << 20];
    let field = |side: u32| Heightfield {
        heights: heights[..(side * side) as usize].into(),
        columns: side,
        rows: side,
        cell: [1.0; 2],
        materials: None,
    };
    let mut world = World::with(&WorldDef::default(), Some(&allocator(0)))?;
    let shape = world.create_baked(Baked::heightfield(field(2), Some(&allocator(1)))?)?;
    add(&mut world, shape, [0.0; 3])?;
    assert_eq!(world.create_heightfield(field(1024)).unwrap_err().code, ErrorCode::NoMemory);
    near(top(&world)?.unwrap(), 2.0);
    assert!(budgets.iter().all(|budget| budget.0.load(SeqCst) > 0));
    drop(world);
    assert!(budgets
        .iter()
        .all(|budget| budget.0.load(SeqCst) == 0 && Arc::strong_count(budget) == 1));
    Ok(())
}
