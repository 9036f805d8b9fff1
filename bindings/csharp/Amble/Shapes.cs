using System;

namespace Amble
{
    public sealed unsafe partial class World
    {
        /// <summary>The convex hull of any cloud of points.</summary>
        public ShapeId CreateHull(Points points)
        {
            var shape = stackalloc ShapeId[1];
            Defs.Hull(points, def => Native.amble_shape_hull(Handle, def, shape));
            return *shape;
        }

        /// <summary>Two-sided triangles, with one material each if any. They need not be welded.</summary>
        public ShapeId CreateMesh(Points vertices, Indices indices = default, ushort[]? materials = null)
        {
            var shape = stackalloc ShapeId[1];
            Defs.Mesh(vertices, indices, materials, def => Native.amble_shape_mesh(Handle, def, shape));
            return *shape;
        }

        /// <summary><c>heights[k * columns + i]</c> is the Y at x = i × cellX, z = k × cellZ. NaN is a hole.</summary>
        public ShapeId CreateHeightfield(Numbers heights, int columns, int rows, double cellX = 1, double cellZ = 1, ushort[]? materials = null)
        {
            var shape = stackalloc ShapeId[1];
            Defs.Heightfield(heights, columns, rows, cellX, cellZ, materials, def => Native.amble_shape_heightfield(Handle, def, shape));
            return *shape;
        }

        /// <summary>A signed distance field from samples, with X running fastest.</summary>
        public ShapeId CreateSdf(Numbers values, Cell counts, double cell)
        {
            Checks.Length(values.Array, (double)(uint)counts.X * (uint)counts.Y * (uint)counts.Z, nameof(values));
            using var pin = new Pin(values.Array);
            var def = RawSdfDef.Default;
            (def.Values, def.Type, def.Cell) = (pin.Address, values.Type, cell);
            *(Cell*)&def.Counts = counts;
            return CreateSdf(def);
        }

        /// <summary>A signed distance field from a function, which is let go with the shape.</summary>
        public ShapeId CreateSdf(Aabb bounds, Func<Vec3, double> distance)
        {
            var def = RawSdfDef.Default;
            (def.Bounds, def.Context) = (bounds, Callbacks.Keep(distance ?? throw new ArgumentNullException(nameof(distance))));
            (def.Distance, def.Release) = (Callbacks.DistancePointer, Callbacks.ReleasePointer);
            return CreateSdf(def);
        }

        /// <summary>A grid that stores its own cells, each of which starts as <paramref name="unloaded"/>.</summary>
        public ShapeId CreateVoxels(Vec3 cell, ushort unloaded = 0) => CreateVoxels(RawVoxelsDef.Default, cell, unloaded);

        /// <summary>A grid that reads the game's cells from min to max; null is one that is not loaded.</summary>
        public ShapeId CreateVoxels(Vec3 cell, Cell min, Cell max, Func<Cell, ushort?> read, ushort unloaded = 0)
        {
            var def = RawVoxelsDef.Default;
            (def.Min, def.Max, def.Context) = (min, max, Callbacks.Keep(read ?? throw new ArgumentNullException(nameof(read))));
            (def.Read, def.Release) = (Callbacks.ReadPointer, Callbacks.ReleasePointer);
            return CreateVoxels(def, cell, unloaded);
        }

        /// <summary>Defines a material above 0. It fills its boxes and its hull, or else its whole cell, from 0 to 1.</summary>
        public void DefineVoxels(ShapeId grid, ushort material, MaterialDef def, Aabb[]? boxes = null, Vec3[]? hull = null)
        {
            (def.BoxCount, def.HullCount) = ((nuint)(boxes?.Length ?? 0), (nuint)(hull?.Length ?? 0));
            using Pin boxPin = new(boxes), hullPin = new(hull);
            def.Boxes = (Aabb*)boxPin.Address;
            def.Hull = (Vec3*)hullPin.Address;
            Checks.Status(Native.amble_voxels_define(Handle, grid, material, &def));
        }

        /// <summary>Copies a block of cells into a stored grid: min to max inclusive, X fastest, then Y.</summary>
        public void WriteVoxels(ShapeId grid, Cell min, Cell max, ushort[] materials)
        {
            Checks.Length(materials, (1.0 + max.X - min.X) * (1.0 + max.Y - min.Y) * (1.0 + max.Z - min.Z), nameof(materials));
            fixed (ushort* first = materials) Checks.Status(Native.amble_voxels_write(Handle, grid, min, max, first));
        }

        private ShapeId CreateSdf(RawSdfDef def)
        {
            ShapeId shape;
            Callbacks.HandOver(Native.amble_shape_sdf(Handle, &def, &shape), def.Context);
            return shape;
        }

        private ShapeId CreateVoxels(RawVoxelsDef def, Vec3 cell, ushort unloaded)
        {
            ShapeId grid;
            (def.Cell, def.Unloaded) = (cell, unloaded);
            Callbacks.HandOver(Native.amble_shape_voxels(Handle, &def, &grid), def.Context);
            return grid;
        }
    }

    public sealed unsafe partial class World2D
    {
        /// <summary>A two-sided polyline, with one material a segment if any.</summary>
        public ShapeId CreateChain(Vec2D[] points, bool closed = false, ushort[]? materials = null)
        {
            var shape = stackalloc ShapeId[1];
            Defs.Chain(points, closed, materials, def => Native.amble2_shape_chain(Handle, def, shape));
            return *shape;
        }

        /// <summary>Defines a material above 0. It fills its rectangles and its polygon, or else its whole tile, from 0 to 1.</summary>
        public void DefineTiles(ShapeId map, ushort material, MaterialDef2D def, Rect2D[]? rects = null, Vec2D[]? polygon = null)
        {
            (def.RectCount, def.PolygonCount) = ((nuint)(rects?.Length ?? 0), (nuint)(polygon?.Length ?? 0));
            using Pin rectPin = new(rects), polygonPin = new(polygon);
            def.Rects = (Rect2D*)rectPin.Address;
            def.Polygon = (Vec2D*)polygonPin.Address;
            Checks.Status(Native.amble2_tiles_define(Handle, map, material, &def));
        }

        /// <summary>Copies in a block of tiles: min to max inclusive, row by row.</summary>
        public void WriteTiles(ShapeId map, Tile2D min, Tile2D max, ushort[] materials)
        {
            Checks.Length(materials, (1.0 + max.X - min.X) * (1.0 + max.Y - min.Y), nameof(materials));
            fixed (ushort* first = materials) Checks.Status(Native.amble2_tiles_write(Handle, map, min, max, first));
        }
    }
}
