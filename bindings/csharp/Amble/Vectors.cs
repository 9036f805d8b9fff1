namespace Amble
{
    public partial struct Vec3
    {
        /// <summary>The sum.</summary>
        public static Vec3 operator +(Vec3 a, Vec3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        /// <summary>The difference.</summary>
        public static Vec3 operator -(Vec3 a, Vec3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        /// <summary>A multiple.</summary>
        public static Vec3 operator *(Vec3 a, double factor) => new(a.X * factor, a.Y * factor, a.Z * factor);
    }

    public partial struct Vec2D
    {
        /// <summary>The sum.</summary>
        public static Vec2D operator +(Vec2D a, Vec2D b) => new(a.X + b.X, a.Y + b.Y);

        /// <summary>The difference.</summary>
        public static Vec2D operator -(Vec2D a, Vec2D b) => new(a.X - b.X, a.Y - b.Y);

        /// <summary>A multiple.</summary>
        public static Vec2D operator *(Vec2D a, double factor) => new(a.X * factor, a.Y * factor);
    }
}
