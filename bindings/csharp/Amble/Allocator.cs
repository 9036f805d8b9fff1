using System;
using System.Threading;

namespace Amble
{
    /// <summary>
    /// The host's own source of native memory. It is called from every thread that moves characters or makes
    /// queries, and from the finalizer's. It is kept until its last block has come back.
    /// </summary>
    public abstract class Allocator
    {
        /// <summary>A block that is aligned to 16 bytes; or zero, which fails the call that asked.</summary>
        public abstract IntPtr Allocate(long size);

        /// <summary>Takes back a block, of the size that it was given with. It must not throw.</summary>
        public abstract void Release(IntPtr memory, long size);
    }

    /// <summary>An allocator's context, which lasts until the end of a <c>using</c> and while any block is out.</summary>
    internal sealed class AllocatorLease : IDisposable
    {
        private readonly Allocator? _allocator;
        private long _uses = 1;

        internal AllocatorLease(Allocator? allocator)
        {
            _allocator = allocator;
            if (allocator != null)
                Raw = new RawAllocator { Allocate = Callbacks.AllocatePointer, Release = Callbacks.FreePointer, Context = Callbacks.Keep(this) };
        }

        internal RawAllocator Raw { get; }

        public void Dispose()
        {
            if (Interlocked.Decrement(ref _uses) == 0) Callbacks.Release(Raw.Context);
        }

        internal IntPtr Allocate(nuint size)
        {
            var memory = _allocator!.Allocate(checked((long)size));
            if (memory != IntPtr.Zero) Interlocked.Increment(ref _uses);
            return memory;
        }

        internal void Release(IntPtr memory, nuint size)
        {
            using (this) _allocator!.Release(memory, (long)size);
        }
    }
}
