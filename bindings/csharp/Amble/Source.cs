using System;

namespace Amble
{
    /// <summary>Hands to the sink every piece that is in a box, or passed through it during this tick.</summary>
    public delegate void Gather(Aabb box, Sink sink);

    /// <summary>Takes what a host engine hands back. Each call returns false once no more is wanted.</summary>
    public readonly unsafe ref struct Sink
    {
        private readonly IntPtr _sink;

        internal Sink(IntPtr sink) => _sink = sink;

        /// <summary>Starts a body; the pieces that follow are its own.</summary>
        public bool Body(SourceBody body) => Native.amble_sink_body(_sink, &body) != 0;

        /// <summary>A two-sided triangle, in the body's frame. Its id is unique in the body, and stable.</summary>
        public bool Triangle(uint id, Vec3 first, Vec3 second, Vec3 third, ushort material = 0)
        {
            var corners = stackalloc[] { first, second, third };
            return Native.amble_sink_triangle(_sink, id, corners, material) != 0;
        }

        /// <summary>A convex piece. Only a hull needs points.</summary>
        public bool Convex(SourceConvex convex, Points points = default)
        {
            using var pin = new Pin(points.Array);
            convex.Points = points.Raw(pin);
            return Native.amble_sink_convex(_sink, &convex) != 0;
        }
    }

    public sealed unsafe partial class World
    {
        /// <summary>Lets characters and queries meet another engine's bodies. A source is removed as a collider is.</summary>
        public ColliderId CreateSource(Gather gather, ulong key = 0)
        {
            ColliderId source;
            var def = RawSourceDef.Default;
            (def.Key, def.Context) = (key, Callbacks.Keep(gather ?? throw new ArgumentNullException(nameof(gather))));
            (def.Gather, def.Release) = (Callbacks.GatherPointer, Callbacks.ReleasePointer);
            Callbacks.HandOver(Native.amble_source_create(Handle, &def, &source), def.Context);
            return source;
        }
    }
}
