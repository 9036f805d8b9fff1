using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Amble
{
    internal sealed class WorldHandle : SafeHandle
    {
        public WorldHandle() : base(IntPtr.Zero, true) { }

        /// <summary>Moves on several threads only read this, and each writes to its own character's entry.</summary>
        internal Dictionary<CharacterId, CharacterData> Characters { get; } = new();

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.amble_world_destroy(handle);
            foreach (var character in Characters.Values) character.Release();
            Characters.Clear();
            return true;
        }
    }

    internal sealed class BakedHandle : SafeHandle
    {
        public BakedHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.amble_baked_destroy(handle);
            return true;
        }
    }

    /// <summary>Keeps an array still until the end of a <c>using</c>.</summary>
    internal readonly ref struct Pin
    {
        private readonly GCHandle _handle;

        internal Pin(Array? array) => _handle = array == null ? default : GCHandle.Alloc(array, GCHandleType.Pinned);

        internal IntPtr Address => _handle.IsAllocated ? _handle.AddrOfPinnedObject() : IntPtr.Zero;

        public void Dispose()
        {
            if (_handle.IsAllocated) _handle.Free();
        }
    }
}
