using Amble;

/// <summary>bindings/scenario.c, call for call.</summary>
static class Scenario
{
    const double Dt = 1.0 / 60;

    public static ulong InSpace()
    {
        using var world = new World();
        var collider = ColliderDef.Default;
        collider.Shape = world.CreateMesh(new float[] { -9, 0, -9, 9, 1, -9, 9, 1, 9, -9, 0, 9 }, new[] { 0, 1, 2, 0, 2, 3 });
        world.CreateCollider(collider);
        collider.Shape = world.CreateVoxels(new Vec3(1, 1, 1));
        world.FillVoxels(collider.Shape, new Cell(3, 0, -4), new Cell(4, 1, 4), 1);
        world.CreateCollider(collider);
        collider.Shape = world.CreateBox(new Vec3(1.5, 0.5, 1.5));
        var lift = world.CreateCollider(collider);

        var commands = new Command[4];
        for (var i = 0; i < commands.Length; i++)
        {
            var def = CharacterDef.Default;
            def.Position = new Vec3(i - 2, 2, 0);
            def.Settings.Solid = true;
            def.Settings.JumpSpeed = 5 + i;
            commands[i].Character = world.CreateCharacter(def);
        }
        for (var tick = 0; tick < 300; tick++)
        {
            world.MoveCollider(lift, new Pose(new Vec3(0, tick / 600.0, 0), Quat.FromAxisAngle(new Vec3(0, 1, 0), tick * Dt)));
            world.Advance(Dt);
            for (var i = 0; i < commands.Length; i++)
                commands[i].Input = new Input { Wish = new Vec3(Library.Cos(tick / 30.0 + i), 0, Library.Sin(tick / 20.0)), Jump = tick % 70 == i };
            world.StepCrowd(commands, Dt);
        }
        return world.Hash();
    }

    public static ulong InPlane()
    {
        using var world = new World2D();
        var collider = ColliderDef2D.Default;
        collider.Shape = world.CreateChain([new(-9, 3), new(0, 0), new(4, 0.25), new(9, 3)]);
        world.CreateCollider(collider);
        var def = CharacterDef2D.Default;
        def.Position = new Vec2D(0, 1);
        var hero = world.CreateCharacter(def);
        for (var tick = 0; tick < 300; tick++)
        {
            world.Advance(Dt);
            world.Walk(hero, new Input2D { Wish = new Vec2D(Library.Cos(tick / 30.0), 0), Jump = tick % 70 == 0 }, Dt);
        }
        return world.Hash();
    }
}
