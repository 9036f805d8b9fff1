namespace Amble
{
    /// <summary>Receives debug drawing, in the vectors of its world. Colours are 0xRRGGBB.</summary>
    public abstract class Painter<TVector>
    {
        /// <summary>How far down a character's floor ray looks, in body heights.</summary>
        public double FloorRange { get; set; } = 10;

        /// <summary>Draws a line.</summary>
        public abstract void Line(TVector start, TVector end, uint colour);

        /// <summary>Writes a label.</summary>
        public virtual void Text(TVector at, string text) { }
    }
}
