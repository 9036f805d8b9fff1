using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Amble;

static class Tests
{
    const double Dt = 1.0 / 60;
    static readonly Vec3 East = new(1, 0, 0), Above = new(0, 9, 0), Down = new(0, -20, 0);
    static readonly Aabb Around = new(new(-2, -2, -2), new(2, 2, 2));

    static void Check(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        if (!holds) throw new Exception($"not so: {what}");
    }

    static void Near(double? got, double want) => Check(Math.Abs((got ?? double.NaN) - want) < 1e-6, $"{got} is {want}");

    static void Throws<T>(Action call, string words = "") where T : Exception
    {
        try { call(); }
        catch (T error) when (error.Message.Contains(words)) { return; }
        throw new Exception($"no {typeof(T).Name} about {words}");
    }

    static ColliderId Add(World world, ShapeId shape, Vec3 position = default, Role role = Role.Solid)
    {
        var def = ColliderDef.Default;
        (def.Shape, def.Pose, def.Role) = (shape, Pose.At(position), role);
        return world.CreateCollider(def);
    }

    /// <summary>A floor, a wall whose face is at x = 2, and a character at the origin.</summary>
    static (World, CharacterId) Yard(Filter filter = null)
    {
        var world = new World();
        Add(world, world.CreatePlane(new(0, 1, 0), 0));
        Add(world, world.CreateBox(new(1, 5, 5)), new(3, 0, 0));
        var def = CharacterDef.Default;
        def.Position = new(0, 0.01, 0);
        return (world, world.CreateCharacter(def, filter));
    }

    static double? TopOf(Func<World, ShapeId> make)
    {
        using var world = new World();
        Add(world, make(world));
        return world.Raycast(Above + new Vec3(0.25, 0, 0.5), Down)?.Point.Y;
    }

    public static void ErrorsCarryTheirCause()
    {
        var (world, hero) = Yard();
        Throws<AmbleException>(() => world.CreateSphere(-1), "radius must be above 0");
        Throws<AmbleException>(() => world.CreateCharacter(new CharacterDef()), "defaults");
        Throws<AmbleException>(() => world.CreateHeightfield(new float[5], 3, 3), "heights");
        Throws<AmbleException>(() => world.CreateMesh(new float[9], new[] { 0, 1, -1 }), "ind");
        Throws<AmbleException>(() => world.Save(Array.Empty<byte>()), "too small");
        Throws<AmbleException>(() => world.Restore(new byte[8], 9), "count");
        world.DestroyCharacter(hero);
        Throws<AmbleException>(() => world.Walk(hero, default, Dt), "destroyed");
        world.Dispose();
        Throws<ObjectDisposedException>(() => world.Advance(Dt));
    }

    public static void ReportsAreNeverReadOnceTheyAreGone()
    {
        var (world, hero) = Yard();
        var coin = Add(world, world.CreateSphere(0.2), new(1, 1, 0), Role.Sensor);
        Near(world.MoveCharacter(hero, East * 5, Dt).Position.X, 1.69);
        foreach (var happened in world.Events(hero))
            if (happened.Kind == EventKind.SensorEntered) world.DestroyCollider(happened.Owner.Collider);
        Throws<AmbleException>(() => world.GetCollider(coin));
        var contacts = world.Contacts(hero);
        Near(contacts[contacts.Count - 1].Normal.X, -1);
        world.Dispose();
        Check(contacts.Count == 0);
    }

    public static void ATickMakesNoGarbage()
    {
        var filter = new Filter { Accept = owner => owner.Key != 99, Ignore = new ColliderId[1] };
        var (world, hero) = Yard(filter);
        var commands = new[] { new Command { Character = world.CreateCharacter(CharacterDef.Default) } };
        var (buffer, hits, jobs, seen) = (new byte[9999], new Hit[4], new Backwards(), 0);
        long before = 0;
        for (var tick = 0; tick < 200; tick++)
        {
            if (tick == 100) before = GC.GetAllocatedBytesForCurrentThread();
            world.Advance(Dt);
            world.Walk(hero, new Input { Wish = East, Jump = true }, Dt);
            foreach (var contact in world.Contacts(hero)) seen++;
            world.StepCrowd(commands, Dt, jobs: jobs);
            world.SetCharacterSettings(hero, world.GetCharacter(hero).Settings);
            seen += world.CastAll(Volume.Sphere(Above, 3), Down, hits, filter);
            world.Restore(buffer, world.Save(buffer));
        }
        Check(GC.GetAllocatedBytesForCurrentThread() == before && seen > 400);
    }

    sealed class Budget(long most) : Allocator
    {
        public long Used;

        public override IntPtr Allocate(long size)
        {
            if (Used + size > most) return IntPtr.Zero;
            Used += size;
            return Marshal.AllocHGlobal((nint)size);
        }

        public override void Release(IntPtr memory, long size)
        {
            Used -= size;
            Marshal.FreeHGlobal(memory);
        }
    }

    public static void AnAllocatorGetsEveryBlockBackAndIsLetGo()
    {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static WeakReference Play()
        {
            var (ofWorld, ofShape) = (new Budget(1 << 20), new Budget(1 << 20));
            var world = new World(allocator: ofWorld);
            Add(world, world.CreateBaked(Baked.Heightfield(new float[] { 2, 2, 2, 2 }, 2, 2, allocator: ofShape)));
            GC.Collect();
            Throws<AmbleException>(() => world.CreateHeightfield(new double[1 << 20], 1024, 1024), "memory");
            Near(world.Raycast(Above + new Vec3(0.25, 0, 0.5), Down)?.Point.Y, 2);
            Check(ofWorld.Used > 0 && ofShape.Used > 0);
            world.Dispose();
            Check(ofWorld.Used == 0 && ofShape.Used == 0);
            Throws<AmbleException>(() => _ = new World2D(allocator: new Budget(0)), "memory");
            return new WeakReference(ofShape);
        }
        var allocator = Play();
        GC.Collect();
        Check(!allocator.IsAlive);
    }

    sealed class Backwards : Jobs
    {
        protected override void ParallelFor(int count, Action<int, int> share)
        {
            while (count-- > 0) share(count, count + 1);
        }
    }

    public static void ThreadsChangeNoBitsAndLoseNoException()
    {
        ulong Play(Jobs jobs, Filter filter = null)
        {
            var (world, _) = Yard();
            var def = CharacterDef.Default;
            var commands = Enumerable.Range(0, 500)
                .Select(i => new Command { Character = world.CreateCharacter(def, filter), Input = new Input { Wish = East * (i / 500.0) } })
                .ToArray();
            for (var tick = 0; tick < 20; tick++) world.StepCrowd(commands, Dt, jobs: jobs);
            return world.Hash();
        }
        Check(Play(null) == Play(new ThreadPoolJobs()) && Play(null) == Play(new Backwards()));
        Throws<FormatException>(() => Play(new ThreadPoolJobs(), new Filter { Accept = _ => throw new FormatException() }));
    }

    public static void ACallbacksExceptionComesOutOfItsCall()
    {
        var (world, hero) = Yard(new Filter { Accept = _ => throw new FormatException("mine") });
        Throws<FormatException>(() => world.Walk(hero, default, Dt), "mine");
        world.SetCharacterFilter(hero, new Filter { Accept = owner => owner.Key == 1 });
        GC.Collect();
        Near(world.MoveCharacter(hero, East * 5, Dt).Position.X, 5);
    }

    public static void EachKindOfArrayAndCallbackMakesItsShape()
    {
        Vector3[] corners = [new(-9, 2, -9), new(9, 2, -9), new(0, 2, 9)];
        Near(TopOf(world => world.CreateMesh(Points.FromFloats(corners), new ushort[] { 0, 1, 2 })), 2);
        Near(TopOf(world => world.CreateHull(Points.FromFloats(corners))), 2);
        Near(TopOf(world => world.CreateHeightfield(new double[] { 0, 4, 0, 4 }, 2, 2)), 1);
        Near(TopOf(world => world.CreateSdf(new float[] { -0.5f, -0.5f, 0.5f, 0.5f, -0.5f, -0.5f, 0.5f, 0.5f }, new(2, 2, 2), 1)), 0.5);
        Near(TopOf(world => world.CreateSdf(Around, point => point.Y - 1)), 1);
        Near(TopOf(world => world.CreateVoxels(new(1, 1, 1), new(0, 0, 0), new(3, 5, 3), cell => (ushort)(cell.Y < 3 ? 1 : 0))), 3);
        Near(TopOf(world => world.CreateBaked(Baked.Load(Task.Run(() => Baked.Mesh(Points.FromFloats(corners)).Save()).Result))), 2);
        Near(TopOf(world =>
        {
            var grid = world.CreateVoxels(new(1, 1, 1));
            world.DefineVoxels(grid, 2, MaterialDef.Default, [new(default, new(1, 0.5, 1))]);
            world.WriteVoxels(grid, new(0, 0, 0), new(0, 1, 0), [1, 2]);
            return grid;
        }), 1.5);
    }

    public static void ASourceIsAskedAndThenLetGo()
    {
        using var world = new World();
        var (source, held) = AddSource(world);
        GC.Collect();
        Near(world.Raycast(Above, Down)?.Distance, 8);
        world.DestroyCollider(source);
        GC.Collect();
        Check(!held.IsAlive && world.Raycast(Above, Down) == null);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static (ColliderId, WeakReference) AddSource(World world)
    {
        var (body, convex) = (SourceBody.Default, SourceConvex.Default);
        (body.Id, convex.Half) = (1, new Vec3(1, 1, 1));
        Gather gather = (_, sink) =>
        {
            sink.Body(body);
            sink.Convex(convex);
        };
        return (world.CreateSource(gather), new WeakReference(gather));
    }

    public static void StatesRollBackAndPack()
    {
        var (world, hero) = Yard();
        var (first, saved, hash) = (world.GetCharacterState(hero), world.Save(), world.Hash());
        world.Walk(hero, new Input { Wish = East }, Dt);
        var second = world.GetCharacterState(hero);
        Check(second.Flags.HasFlag(StateFlag.Grounded) && State.Unpack(second.Pack(first), first).Equals(second));
        world.Restore(saved);
        Check(world.Hash() == hash && world.FindCharacter(1) == hero && world.FindCharacter(2) == null);
    }

    /// <summary>Goes along X at the speed of the first axis, and counts the ticks on which a wall held it back.</summary>
    sealed class Rail : Move
    {
        public override bool Plan(Tick tick)
        {
            Check(tick.FindWall(East, 5)?.Surface.Owner.Key == 2);
            tick.Velocity = East * tick.Input.Axes[0];
            tick.Travel = tick.Velocity * tick.Dt;
            return true;
        }

        public override void After(Tick tick) => tick.Data<long>() += tick.Wall ? 1 : 0;
    }

    public static void AModeOfTheGamesOwnIsRolledBack()
    {
        var (world, hero) = Yard();
        world.SetCharacterMoves(hero, new Rail());
        GC.Collect();
        var start = world.GetCharacterState(hero);
        for (var round = 0; round < 2; round++)
        {
            world.SetCharacterState(hero, start);
            for (var tick = 0; tick < 40; tick++) world.Walk(hero, new Input { Axes = { [0] = 3 } }, Dt);
            // 1.69 is reached on the 34th tick.
            Near(world.GetCharacterState(hero).Position.X, 1.69);
            Check(world.GetCharacterState(hero).Data[0] == 7);
        }
    }

    public static void AnEditFromACallbackIsRefused()
    {
        var (world, hero) = Yard();
        world.SetCharacterFilter(hero, new Filter { Accept = owner => { world.DestroyCollider(owner.Collider); return true; } });
        Throws<AmbleException>(() => world.Walk(hero, default, Dt), "inside a callback");
    }

    public static void HelpersForDrawingKeepTheirState()
    {
        var (world, hero) = Yard();
        world.Advance(Dt);
        world.MoveCharacter(hero, East, Dt);
        Near(world.InterpolateCharacter(hero, 0.25).Position.X, 0.25);
        var (correction, arm) = (Correction.Default, CameraArm.Default);
        correction.Add(East, default);
        Near(correction.Offset.X, 1);
        var camera = world.UpdateCameraArm(ref arm, new(0, 2, 0), East * 5, Dt);
        Check(camera.X <= 2 - arm.Radius && camera.X > 1);
        Near(arm.Length, camera.X);
    }

    public static void ARemotePlayerIsPlacedThroughWalls()
    {
        var (world, hero) = Yard();
        var settings = Settings.Default;
        settings.Solid = true;
        world.SetCharacterSettings(hero, settings);
        Near(world.PlaceCharacter(hero, new(6, 0.01, 0), Dt).Position.X, 6);
    }

    public static void SettingsAreDescribed()
    {
        var settings = Settings.Blocky().Scaled(100);
        Near(settings[SettingInfo.Find("radius")], 40);
        settings[SettingInfo.Find("solver")] = 1;
        Check(settings.Solver == Solver.Discrete && SettingInfo.All().Any(each => each.Choices.Contains("discrete")));
        Library.SelfCheck();
    }

    sealed class Counter<T> : Painter<T>
    {
        public int Lines, Texts;
        public override void Line(T start, T end, uint colour) => Lines++;
        public override void Text(T at, string text) => Texts++;
    }

    public static void ThePlaneHasContactsAndDrawing()
    {
        using var world = new World2D();
        var def = ColliderDef2D.Default;
        def.Shape = world.CreateTiles(TilesDef2D.Default);
        world.WriteTiles(def.Shape, new(2, 0), new(2, 1), [7, 7]);
        world.CreateCollider(def);
        var hero = world.CreateCharacter(CharacterDef2D.Default);
        Near(world.MoveCharacter(hero, new(5, 0), Dt).Position.X, 1.69);
        Check(world.Contacts(hero)[0].Surface.Material == 7 && world.Contacts(hero)[0].Surface.Role == Role.Solid);
        var painter = new Counter<Vec2D>();
        world.DrawCharacter(hero, painter);
        Check(painter.Lines > 4 && painter.Texts == 1);
        Near(new Rect2D(new(0, 0), new(1, 1)).Slide(new(5, 0), [new(new(3, 0), new(1, 1))]).Corner.X, 2);
    }
}
