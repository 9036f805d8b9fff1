using System;

namespace Amble
{
    /// <summary>
    /// A move or a mode of the game's own. It may be asked more than once for a tick, and on any of a crowd's
    /// threads, so it keeps what it must remember in <see cref="Tick.Data"/>.
    /// </summary>
    public abstract class Move
    {
        /// <summary>
        /// Before the body moves. A move changes the tick and returns false. A mode also sets its travel, and
        /// returns true: no later move is then planned, the built-in ones included.
        /// </summary>
        public virtual bool Plan(Tick tick) => false;

        /// <summary>After the body has moved, whoever planned that.</summary>
        public virtual void After(Tick tick) { }
    }

    /// <summary>
    /// One tick of one walker, or one part of a long tick. Its vectors are in the body's frame: +Y is up, +X is
    /// its side, and the origin is its feet.
    /// </summary>
    public readonly unsafe ref partial struct Tick
    {
        internal readonly RawTick* Raw;

        internal Tick(RawTick* raw) => Raw = raw;

        /// <summary>How many contacts the whole tick has had so far.</summary>
        public int ContactCount => (int)Raw->ContactCount;

        /// <summary>One of them, in world axes.</summary>
        public Contact Contact(int index) =>
            (uint)index < Raw->ContactCount ? Raw->Contacts[index] : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>The game's own bytes of the state, as a struct. They are saved, hashed and rolled back.</summary>
        public ref T Data<T>() where T : unmanaged
        {
            Checks.Require(sizeof(T) <= Raw->State->Data.Length * sizeof(ulong), "T", "must fit in the state's data");
            return ref *(T*)&Raw->State->Data;
        }
    }

    public abstract unsafe partial class BaseWorld
    {
        /// <summary>Gives a character these moves, in place of any that it had. They are planned in order, and are not saved.</summary>
        public void SetCharacterMoves(CharacterId character, params Move[] moves)
        {
            var data = DataOf(character);
            Checks.Require(Array.IndexOf(moves, null) < 0, nameof(moves), "must not be null");
            var contexts = Array.ConvertAll(moves, Callbacks.Keep);
            var raw = Array.ConvertAll(contexts, context => new RawCustomMove { Plan = Callbacks.PlanPointer, After = Callbacks.AfterPointer, Context = context });
            try
            {
                fixed (RawCustomMove* first = raw)
                    Checks.Status(Native.amble_character_set_moves(Handle, character, first, (nuint)raw.Length));
                (contexts, data.MoveContexts) = (data.MoveContexts, contexts);
            }
            finally { Array.ForEach(contexts, Callbacks.Release); }
        }
    }
}
