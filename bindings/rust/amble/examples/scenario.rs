//! The scenario that every binding plays, call for call. It prints the hashes of a 3D and a 2D world.
use amble::*;

const DT: f64 = 1.0 / 60.0;

fn in_space() -> Result<u64> {
    let mut world = World::new()?;
    let corners = [[-9f32, 0., -9.], [9., 1., -9.], [9., 1., 9.], [-9., 0., 9.]];
    let shape = world.create_mesh(Mesh::new(&corners[..], &[0u32, 1, 2, 0, 2, 3][..]))?;
    world.create_collider(&ColliderDef { shape, ..Default::default() })?;
    let shape = world.create_voxels(Voxels::default())?;
    world.fill_voxels(shape, Cell { x: 3, y: 0, z: -4 }, Cell { x: 4, y: 1, z: 4 }, 1)?;
    world.create_collider(&ColliderDef { shape, ..Default::default() })?;
    let shape = world.create_box([1.5, 0.5, 1.5])?;
    let lift = world.create_collider(&ColliderDef { shape, ..Default::default() })?;

    let mut commands = [Command::default(); 4];
    for (i, command) in (0..).zip(&mut commands) {
        command.character = world.create_character(&CharacterDef {
            position: [f64::from(i - 2), 2.0, 0.0].into(),
            settings: Settings { solid: true, jump_speed: f64::from(5 + i), ..Default::default() },
            ..Default::default()
        })?;
    }
    for tick in 0..300 {
        let time = f64::from(tick);
        let rotation = quat_from_axis_angle([0.0, 1.0, 0.0], time * DT);
        world.move_collider(lift, Pose { position: [0.0, time / 600.0, 0.0].into(), rotation })?;
        world.advance(DT)?;
        for (i, command) in (0..).zip(&mut commands) {
            command.input.wish = [cos(time / 30.0 + f64::from(i)), 0.0, sin(time / 20.0)].into();
            command.input.jump = tick % 70 == i;
        }
        assert_eq!(world.step_crowd(&commands, DT, None)?.len(), 4);
    }
    world.hash()
}

fn in_plane() -> Result<u64> {
    let mut world = World2D::new()?;
    let points = [[-9.0, 3.0], [0.0, 0.0], [4.0, 0.25], [9.0, 3.0]].map(Vec2D::from);
    let shape = world.create_chain(Chain { points: &points, ..Default::default() })?;
    world.create_collider(&ColliderDef2D { shape, ..Default::default() })?;
    let hero = world
        .create_character(&CharacterDef2D { position: [0.0, 1.0].into(), ..Default::default() })?;
    for tick in 0..300 {
        let wish = [cos(f64::from(tick) / 30.0), 0.0].into();
        world.advance(DT)?;
        world.walk(hero, &Input2D { wish, jump: tick % 70 == 0, ..Default::default() }, DT)?;
    }
    world.hash()
}

fn main() -> Result<()> {
    println!("{:016x} {:016x}", in_space()?, in_plane()?);
    Ok(())
}
