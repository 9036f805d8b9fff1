using System;

namespace Amble
{
    /// <summary>A 2D world. Y may point up or down, and lengths may be in any unit.</summary>
    public sealed unsafe partial class World2D : BaseWorld
    {
        private WalkResult2D[] _crowd = Array.Empty<WalkResult2D>();

        /// <summary>An empty world.</summary>
        public World2D(Simd simd = Simd.Best) : base(Create(DefOf(simd))) { }

        /// <summary>The surfaces that a character's last move met, in order.</summary>
        public ReportList<Contact2D> Contacts(CharacterId character) => ListOf(character, ListReaders.Contacts2D);

        /// <summary>The colliders with a mass that gave way to a character's last move.</summary>
        public ReportList<Push2D> Pushes(CharacterId character) => ListOf(character, ListReaders.Pushes2D);

        /// <summary>Adds a character. It is not grounded until its first move.</summary>
        public CharacterId CreateCharacter(CharacterDef2D def, Filter? filter = null)
        {
            CharacterId character = default;
            using var lease = new FilterLease(filter, &def.Filter);
            def.Filter.Context = filter?.KeepCopy() ?? IntPtr.Zero;
            var status = Native.amble2_character_create(Handle, &def, &character);
            return Adopt(status, character, def.Filter.Context);
        }

        /// <summary>Runs one tick of the walker. A dt of 0 changes nothing.</summary>
        public WalkResult2D Walk(CharacterId character, Input2D input, double dt)
        {
            WalkResult2D result;
            var data = BeginMove(character);
            Checks.Status(Native.amble2_walk(Handle, character, &input, dt, &result));
            data.Note(result.Move);
            return result;
        }

        /// <summary>Moves a character by a displacement, under the game's own rules of speed and gravity.</summary>
        public MoveResult2D MoveCharacter(CharacterId character, Vec2D displacement, double dt)
        {
            MoveResult2D result;
            var data = BeginMove(character);
            Checks.Status(Native.amble2_move(Handle, character, displacement, dt, &result));
            data.Note(result);
            return result;
        }

        /// <summary>Puts a solid character where the network says. It shoves and carries others, so call it before they move.</summary>
        public MoveResult2D PlaceCharacter(CharacterId character, Vec2D position, double dt)
        {
            MoveResult2D result;
            var data = BeginMove(character);
            Checks.Status(Native.amble2_place(Handle, character, position, dt, &result));
            data.Note(result);
            return result;
        }

        /// <summary>Moves a crowd by one tick. The result depends neither on its order nor on threads.</summary>
        public void StepCrowd(Command2D[] commands, double dt, WalkResult2D[]? results = null, Jobs? jobs = null, int? count = null)
        {
            var used = (int)Checks.Count(commands, count, nameof(commands));
            if (results == null && _crowd.Length < used) _crowd = new WalkResult2D[2 * used];
            results ??= _crowd;
            Checks.Require(results.Length >= used, nameof(results), "must have room for each command");
            for (var i = 0; i < used; i++) BeginMove(commands[i].Character);
            using var loan = new Loan(jobs);
            var raw = new RawJobs { ParallelFor = Callbacks.ParallelForPointer, Context = loan.Context };
            fixed (Command2D* first = commands)
            fixed (WalkResult2D* firstResult = results)
                Checks.Status(Native.amble2_crowd_step(Handle, first, (nuint)used, dt, jobs == null ? null : &raw, firstResult));
            for (var i = 0; i < used; i++) DataOf(commands[i].Character).Note(results[i].Move);
        }

        /// <summary>Draws a wireframe of all geometry that reaches into a region, coloured by role.</summary>
        public void DrawWorld(Rect2D region, Painter<Vec2D> painter)
        {
            using var loan = new Loan(painter);
            var draw = DrawOf(painter, loan.Context);
            Checks.Status(Native.amble2_draw_world(Handle, region, &draw));
        }

        /// <summary>Draws a character's body, its last contacts, its floor ray, and a line on its state.</summary>
        public void DrawCharacter(CharacterId character, Painter<Vec2D> painter)
        {
            using var loan = new Loan(painter);
            var draw = DrawOf(painter, loan.Context);
            Checks.Status(Native.amble2_draw_character(Handle, character, &draw));
        }

        private static RawDraw2D DrawOf(Painter<Vec2D> painter, IntPtr context)
        {
            var draw = RawDraw2D.Default;
            (draw.Line, draw.Text) = (Callbacks.Line2DPointer, Callbacks.Text2DPointer);
            (draw.Context, draw.FloorRange) = (context, painter.FloorRange);
            return draw;
        }

        private static WorldHandle Create(WorldDef def)
        {
            Checks.Status(Native.amble2_world_create(&def, out var handle));
            return handle;
        }
    }
}
