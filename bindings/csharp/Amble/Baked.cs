using System;

namespace Amble
{
    /// <summary>A shape that is in no world yet. Make it on any thread; adding it then takes no time to speak of.</summary>
    public sealed unsafe class Baked : IDisposable
    {
        internal BakedHandle Handle = null!;

        private Baked() { }

        private delegate void Bake(Baked baked, RawAllocator* source);

        /// <summary>As <see cref="World.CreateHull"/>.</summary>
        public static Baked Hull(Points points, Allocator? allocator = null) =>
            Make(allocator, (baked, source) => Defs.Hull(points, def => Native.amble_bake_hull(source, def, out baked.Handle)));

        /// <summary>As <see cref="World.CreateMesh"/>.</summary>
        public static Baked Mesh(Points vertices, Indices indices = default, ushort[]? materials = null, Allocator? allocator = null) =>
            Make(allocator, (baked, source) => Defs.Mesh(vertices, indices, materials, def => Native.amble_bake_mesh(source, def, out baked.Handle)));

        /// <summary>As <see cref="World.CreateHeightfield"/>.</summary>
        public static Baked Heightfield(Numbers heights, int columns, int rows, double cellX = 1, double cellZ = 1, ushort[]? materials = null, Allocator? allocator = null) =>
            Make(allocator, (baked, source) => Defs.Heightfield(heights, columns, rows, cellX, cellZ, materials, def => Native.amble_bake_heightfield(source, def, out baked.Handle)));

        /// <summary>As <see cref="World2D.CreateChain"/>.</summary>
        public static Baked Chain(Vec2D[] points, bool closed = false, ushort[]? materials = null, Allocator? allocator = null) =>
            Make(allocator, (baked, source) => Defs.Chain(points, closed, materials, def => Native.amble2_bake_chain(source, def, out baked.Handle)));

        /// <summary>As <see cref="World2D.CreatePolygon"/>.</summary>
        public static Baked Polygon(Vec2D[] points, Allocator? allocator = null) => Make(allocator, (baked, source) =>
        {
            fixed (Vec2D* first = points)
                Checks.Status(Native.amble2_bake_polygon(source, first, Checks.Count(points, null, nameof(points)), out baked.Handle));
        });

        /// <summary>Checks and reads what <see cref="Save"/> wrote.</summary>
        public static Baked Load(byte[] data, int? count = null, Allocator? allocator = null) => Make(allocator, (baked, source) =>
        {
            fixed (byte* first = data)
                Checks.Status(Native.amble_baked_load(source, (IntPtr)first, Checks.Count(data, count, nameof(data)), out baked.Handle));
        });

        /// <summary>Writes it in a versioned, endian-safe form.</summary>
        public byte[] Save()
        {
            nuint size;
            Checks.Status(Native.amble_baked_save(Handle, IntPtr.Zero, 0, &size));
            var buffer = new byte[size];
            fixed (byte* first = buffer) Checks.Status(Native.amble_baked_save(Handle, (IntPtr)first, size, &size));
            return buffer;
        }

        /// <summary>Frees it, unless a world has taken it.</summary>
        public void Dispose() => Handle.Dispose();

        private static Baked Make(Allocator? allocator, Bake bake)
        {
            using var lease = new AllocatorLease(allocator);
            var (baked, raw) = (new Baked(), lease.Raw);
            bake(baked, &raw);
            return baked;
        }
    }
}
