/** Reads the faces of an OBJ file. three.js's own reader fills in concave faces, and drops every
 * face of an object that also has a loose line. */
import { BufferGeometry, ShapeUtils, Vector2, Vector3 } from 'three';

interface Face {
  line: number;
  corners: number[];
}

/** The words of each statement, with the number of its last line. */
function* statements(text: string): Generator<[line: number, words: string[]]> {
  let begun = '';
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const statement = (begun + line.replace(/#.*/, '')).trim();
    begun = statement.endsWith('\\') ? `${statement.slice(0, -1)} ` : '';
    if (!begun) yield [index + 1, statement.split(/\s+/)];
  }
}

function parse(text: string): { vertices: Vector3[]; faces: Face[] } {
  const vertices: Vector3[] = [];
  const faces: Face[] = [];
  for (const [line, [keyword, ...words]] of statements(text)) {
    if (keyword === 'v') {
      const [x = NaN, y = NaN, z = NaN] = words.map(Number);
      if (!Number.isFinite(x + y + z))
        throw new Error(`line ${line}: a vertex needs three numbers`);
      vertices.push(new Vector3(x, y, z));
    } else if (keyword === 'f') {
      if (words.length < 3) throw new Error(`line ${line}: a face needs three corners`);
      const indices = words.map((word) => Number(word.split('/')[0]));
      faces.push({ line, corners: indices.map((at) => (at < 0 ? vertices.length + at : at - 1)) });
    }
  }
  return { vertices, faces };
}

/** The corners of a face's triangles, found in the plane of axes in which it is largest. */
function triangulate(corners: Vector3[]): Vector3[] {
  if (corners.length === 3) return corners;
  const normal = new Vector3();
  corners.forEach((corner, at) => normal.add(corner.clone().cross(corners.at(at - 1) ?? corner)));
  const sizes = normal.toArray().map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  const outline = corners.map(
    (corner) =>
      new Vector2(corner.getComponent((axis + 1) % 3), corner.getComponent((axis + 2) % 3)),
  );
  const clockwise = ShapeUtils.isClockWise(outline);
  return ShapeUtils.triangulateShape(outline, [])
    .flatMap((triangle) => (clockwise ? triangle.toReversed() : triangle))
    .flatMap((at) => corners[at] ?? []);
}

export function objGeometry(text: string): BufferGeometry {
  const { vertices, faces } = parse(text);
  const points = faces.flatMap(({ line, corners }) =>
    triangulate(
      corners.map((index) => {
        const vertex = vertices[index];
        if (!vertex) throw new Error(`line ${line}: a face names a vertex that does not exist`);
        return vertex;
      }),
    ),
  );
  const geometry = new BufferGeometry().setFromPoints(points);
  geometry.computeVertexNormals();
  return geometry;
}
