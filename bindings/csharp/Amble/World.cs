// The generator makes World2D from this file.
using System;

namespace Amble
{
    /// <summary>A 3D world.</summary>
    public sealed unsafe partial class World : BaseWorld
    {
        private WalkResult[] _crowd = Array.Empty<WalkResult>();

        /// <summary>An empty world.</summary>
        public World(Simd simd = Simd.Best, Allocator? allocator = null) : base(Create(DefOf(simd), allocator)) { }

        /// <summary>The surfaces that a character's last move met, in order.</summary>
        public ReportList<Contact> Contacts(CharacterId character) => ListOf(character, ListReaders.Contacts);

        /// <summary>The colliders with a mass that gave way to a character's last move.</summary>
        public ReportList<Push> Pushes(CharacterId character) => ListOf(character, ListReaders.Pushes);

        /// <summary>Adds a character. It is not grounded until its first move.</summary>
        public CharacterId CreateCharacter(CharacterDef def, Filter? filter = null)
        {
            CharacterId character = default;
            using var lease = new FilterLease(filter, &def.Filter);
            def.Filter.Context = filter?.KeepCopy() ?? IntPtr.Zero;
            var status = Native.amble_character_create(Handle, &def, &character);
            return Adopt(status, character, def.Filter.Context);
        }

        /// <summary>Runs one tick of the walker. A dt of 0 changes nothing.</summary>
        public WalkResult Walk(CharacterId character, Input input, double dt)
        {
            WalkResult result;
            var data = BeginMove(character);
            Checks.Status(Native.amble_walk(Handle, character, &input, dt, &result));
            data.Note(result.Move);
            return result;
        }

        /// <summary>Moves a character by a displacement, under the game's own rules of speed and gravity.</summary>
        public MoveResult MoveCharacter(CharacterId character, Vec3 displacement, double dt)
        {
            MoveResult result;
            var data = BeginMove(character);
            Checks.Status(Native.amble_move(Handle, character, displacement, dt, &result));
            data.Note(result);
            return result;
        }

        /// <summary>Puts a solid character where the network says. It shoves and carries others, so call it before they move.</summary>
        public MoveResult PlaceCharacter(CharacterId character, Vec3 position, double dt)
        {
            MoveResult result;
            var data = BeginMove(character);
            Checks.Status(Native.amble_place(Handle, character, position, dt, &result));
            data.Note(result);
            return result;
        }

        /// <summary>Moves a crowd by one tick. The result depends neither on its order nor on threads.</summary>
        public void StepCrowd(Command[] commands, double dt, WalkResult[]? results = null, Jobs? jobs = null, int? count = null)
        {
            var used = (int)Checks.Count(commands, count, nameof(commands));
            if (results == null && _crowd.Length < used) _crowd = new WalkResult[2 * used];
            results ??= _crowd;
            Checks.Require(results.Length >= used, nameof(results), "must have room for each command");
            for (var i = 0; i < used; i++) BeginMove(commands[i].Character);
            using var loan = new Loan(jobs);
            var raw = new RawJobs { ParallelFor = Callbacks.ParallelForPointer, Context = loan.Context };
            fixed (Command* first = commands)
            fixed (WalkResult* firstResult = results)
                Checks.Status(Native.amble_crowd_step(Handle, first, (nuint)used, dt, jobs == null ? null : &raw, firstResult));
            for (var i = 0; i < used; i++) DataOf(commands[i].Character).Note(results[i].Move);
        }

        /// <summary>Draws a wireframe of all geometry that reaches into a region, coloured by role.</summary>
        public void DrawWorld(Aabb region, Painter<Vec3> painter)
        {
            using var loan = new Loan(painter);
            var draw = DrawOf(painter, loan.Context);
            Checks.Status(Native.amble_draw_world(Handle, region, &draw));
        }

        /// <summary>Draws a character's body, its last contacts, its floor ray, and a line on its state.</summary>
        public void DrawCharacter(CharacterId character, Painter<Vec3> painter)
        {
            using var loan = new Loan(painter);
            var draw = DrawOf(painter, loan.Context);
            Checks.Status(Native.amble_draw_character(Handle, character, &draw));
        }

        private static RawDraw DrawOf(Painter<Vec3> painter, IntPtr context)
        {
            var draw = RawDraw.Default;
            (draw.Line, draw.Text) = (Callbacks.LinePointer, Callbacks.TextPointer);
            (draw.Context, draw.FloorRange) = (context, painter.FloorRange);
            return draw;
        }

        private static WorldHandle Create(WorldDef def, Allocator? allocator)
        {
            using var lease = new AllocatorLease(allocator);
            def.Allocator = lease.Raw;
            Checks.Status(Native.amble_world_create(&def, out var handle));
            return handle;
        }
    }
}
