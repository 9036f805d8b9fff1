using System;

namespace Amble
{
    /// <summary>An array of floats or of doubles.</summary>
    public readonly struct Numbers
    {
        internal readonly Array Array;

        private Numbers(Array array) => Array = array;

        internal NumberType Type => Array is float[]? NumberType.Float : NumberType.Double;

        /// <summary>Floats, which the library stores in half the room.</summary>
        public static implicit operator Numbers(float[] values) => new(values);

        /// <summary>Doubles.</summary>
        public static implicit operator Numbers(double[] values) => new(values);
    }

    /// <summary>Points in space: an array of vectors, or of three numbers each.</summary>
    public readonly unsafe struct Points
    {
        internal readonly Array Array;
        private readonly int _count, _stride;
        private readonly NumberType _type;

        private Points(Array array, int itemsAPoint, int stride, NumberType type)
        {
            Checks.Require(array.Length % itemsAPoint == 0, "points", "must have three numbers each");
            (Array, _count, _stride, _type) = (array, array.Length / itemsAPoint, stride, type);
        }

        /// <summary>Three floats a point.</summary>
        public static implicit operator Points(float[] values) => new(values, 3, 0, NumberType.Float);

        /// <summary>Three doubles a point.</summary>
        public static implicit operator Points(double[] values) => new(values, 3, 0, NumberType.Double);

        /// <summary>Amble's own vectors.</summary>
        public static implicit operator Points(Vec3[] values) => new(values, 1, 0, NumberType.Double);

        /// <summary>An engine's vectors or vertices: any structs that start with three floats.</summary>
        public static Points FromFloats<T>(T[] vertices) where T : unmanaged
        {
            Checks.Require(sizeof(T) >= 3 * sizeof(float), nameof(vertices), "must start with three floats");
            return new(vertices, 1, sizeof(T), NumberType.Float);
        }

        internal RawPoints Raw(Pin pin) => new() { Data = pin.Address, Count = (nuint)_count, Stride = (nuint)_stride, Type = _type };
    }

    /// <summary>Three a triangle. The default, none, takes the vertices in threes.</summary>
    public readonly struct Indices
    {
        internal readonly Array? Array;

        private Indices(Array array) => Array = array;

        /// <summary>Of 32 bits.</summary>
        public static implicit operator Indices(int[] values) => new(values);

        /// <summary>Of 32 bits.</summary>
        public static implicit operator Indices(uint[] values) => new(values);

        /// <summary>Of 16 bits.</summary>
        public static implicit operator Indices(ushort[] values) => new(values);
    }

    /// <summary>Gives the library's defs for arrays, whose lengths are checked here, to a call that copies them.</summary>
    internal static unsafe class Defs
    {
        internal delegate RawError* Use<T>(T* def) where T : unmanaged;

        internal static void Hull(Points points, Use<RawPoints> use)
        {
            using var pin = new Pin(points.Array);
            var raw = points.Raw(pin);
            Checks.Status(use(&raw));
        }

        internal static void Mesh(Points vertices, Indices indices, ushort[]? materials, Use<RawMeshDef> use)
        {
            using Pin vertexPin = new(vertices.Array), indexPin = new(indices.Array), materialPin = new(materials);
            var def = RawMeshDef.Default;
            def.Vertices = vertices.Raw(vertexPin);
            var corners = indices.Array?.Length ?? (int)def.Vertices.Count;
            Checks.Require(corners % 3 == 0, "corners", "must come in threes");
            Checks.Length(materials, corners / 3, nameof(materials));
            def.Indices = indexPin.Address;
            def.IndexType = indices.Array is ushort[]? IndexType.Uint16 : IndexType.Uint32;
            def.TriangleCount = (nuint)(corners / 3);
            def.Materials = (ushort*)materialPin.Address;
            Checks.Status(use(&def));
        }

        internal static void Heightfield(Numbers heights, int columns, int rows, double cellX, double cellZ, ushort[]? materials, Use<RawHeightfieldDef> use)
        {
            Checks.Length(heights.Array, (double)(uint)columns * (uint)rows, nameof(heights));
            Checks.Length(materials, (columns - 1.0) * (rows - 1.0), nameof(materials));
            using Pin heightPin = new(heights.Array), materialPin = new(materials);
            var def = RawHeightfieldDef.Default;
            (def.Heights, def.Type) = (heightPin.Address, heights.Type);
            (def.Columns, def.Rows, def.CellX, def.CellZ) = ((uint)columns, (uint)rows, cellX, cellZ);
            def.Materials = (ushort*)materialPin.Address;
            Checks.Status(use(&def));
        }

        internal static void Chain(Vec2D[] points, bool closed, ushort[]? materials, Use<RawChainDef2D> use)
        {
            var def = RawChainDef2D.Default;
            (def.Count, def.Loop) = (Checks.Count(points, null, nameof(points)), closed);
            Checks.Length(materials, points.Length - (closed ? 0 : 1), nameof(materials));
            using Pin pointPin = new(points), materialPin = new(materials);
            def.Points = (Vec2D*)pointPin.Address;
            def.Materials = (ushort*)materialPin.Address;
            Checks.Status(use(&def));
        }
    }
}
