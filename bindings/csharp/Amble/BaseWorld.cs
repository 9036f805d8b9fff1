using System;

namespace Amble
{
    /// <summary>
    /// Owns shapes, colliders and characters. While nothing edits it, queries and the moves of different
    /// characters that are not solid may run on any threads.
    /// </summary>
    public abstract unsafe partial class BaseWorld : IDisposable
    {
        private protected BaseWorld(WorldHandle handle) => Handle = handle;

        internal WorldHandle Handle { get; }

        /// <summary>Frees the world and all that is in it.</summary>
        public void Dispose()
        {
            Handle.Dispose();
            GC.SuppressFinalize(this);
        }

        /// <summary>The contacts and sensors that began, lasted or ended on a character's last move.</summary>
        public ReportList<Event> Events(CharacterId character) => ListOf(character, ListReaders.Events);

        /// <summary>Changes what a character meets. Null gives the defaults.</summary>
        public void SetCharacterFilter(CharacterId character, Filter? filter)
        {
            var data = DataOf(character);
            RawFilter raw;
            using var lease = new FilterLease(filter, &raw);
            raw.Context = filter?.KeepCopy() ?? IntPtr.Zero;
            Callbacks.HandOver(Native.amble_character_set_filter(Handle, character, &raw), raw.Context);
            Callbacks.Release(data.FilterContext);
            data.FilterContext = raw.Context;
        }

        /// <summary>Removes a character.</summary>
        public void DestroyCharacter(CharacterId character)
        {
            Checks.Status(Native.amble_character_destroy(Handle, character));
            DataOf(character).Release();
            Handle.Characters.Remove(character);
        }

        /// <summary>Makes a baked shape one of this world's. That uses it up.</summary>
        public ShapeId CreateBaked(Baked baked)
        {
            ShapeId shape;
            Checks.Status(Native.amble_shape_baked(Handle, baked.Handle, &shape));
            baked.Handle.SetHandleAsInvalid();
            return shape;
        }

        private protected static WorldDef DefOf(Simd simd)
        {
            if (!Native.SizesAgree) throw new PlatformNotSupportedException("this runtime lays out structs unlike C");
            var def = WorldDef.Default;
            def.Simd = simd;
            return def;
        }

        private protected ReportList<T> ListOf<T>(CharacterId character, ListReader<T> reader) => new(Handle, DataOf(character), reader);

        private protected CharacterId Adopt(RawError* status, CharacterId character, IntPtr filterContext)
        {
            Callbacks.HandOver(status, filterContext);
            Handle.Characters.Add(character, new CharacterData { FilterContext = filterContext });
            return character;
        }

        private protected CharacterData BeginMove(CharacterId character)
        {
            var data = DataOf(character);
            data.Forget();
            return data;
        }

        private protected CharacterData DataOf(CharacterId character)
        {
            if (Handle.Characters.TryGetValue(character, out var data)) return data;
            // The library says best what is wrong with the id.
            CharacterHash(character);
            throw new InvalidOperationException("the character was not made through this object");
        }
    }
}
