/** Reads the user's GLB, glTF and OBJ files. Nothing leaves the page. */
import {
  DoubleSide,
  Group,
  Light,
  LoadingManager,
  Mesh,
  type Material,
  type Object3D,
  type WebGLRenderer,
} from 'three';

import type { Model } from '../levels/custom.js';
import { COLOUR } from '../levels/kit.js';
import { materialFor } from '../view/materials.js';
import { makeSeeThrough } from '../view/see-through.js';
import { objGeometry } from './obj.js';

const MAX_MEGABYTES = 512;
const HEAD_BYTES = 256;

function forEachMesh(root: Object3D, visit: (mesh: Mesh) => void): void {
  root.traverse((object) => {
    if (object instanceof Mesh) visit(object as Mesh);
  });
}

async function readObj(file: File): Promise<Object3D> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0] ?? 0] ?? 'utf-8';
  const geometry = objGeometry(new TextDecoder(encoding).decode(bytes));
  return new Mesh(geometry, materialFor({ colour: COLOUR.ground }));
}

/** The file that an address in a model names. Dropped files have no folders. */
function named(files: File[], address: string): File | undefined {
  const name = address.split(/[/\\]/).at(-1);
  return files.find((file) =>
    [file.name, encodeURI(file.name), encodeURIComponent(file.name)].includes(name ?? ''),
  );
}

async function readGltf(
  file: File,
  companions: File[],
  renderer: WebGLRenderer,
): Promise<Object3D> {
  if (!/^(glTF|\s*\{)/.test(await file.slice(0, HEAD_BYTES).text())) {
    throw new Error('it does not begin as a GLB or glTF file does');
  }
  const [{ GLTFLoader }, { DRACOLoader }, { KTX2Loader }, { MeshoptDecoder }] = await Promise.all([
    import('three/addons/loaders/GLTFLoader.js'),
    import('three/addons/loaders/DRACOLoader.js'),
    import('three/addons/loaders/KTX2Loader.js'),
    import('three/addons/libs/meshopt_decoder.module.js'),
  ]);
  // A model may name any address. What was not dropped with it is left unread.
  const [missing, addresses]: [string[], string[]] = [[], []];
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    const companion = named(companions, url);
    if (!companion) missing.push(url);
    const address = URL.createObjectURL(companion ?? new Blob());
    addresses.push(address);
    return address;
  });
  const [draco, ktx2] = [new DRACOLoader(), new KTX2Loader().detectSupport(renderer)];
  const loader = new GLTFLoader(manager)
    .setDRACOLoader(draco)
    .setKTX2Loader(ktx2)
    .setMeshoptDecoder(MeshoptDecoder);
  try {
    const bytes = await file.arrayBuffer();
    // A file of loose meshes, or of materials alone, has no scene.
    const model: { scene?: Object3D } = await loader.parseAsync(bytes, '');
    return model.scene ?? new Group();
  } catch (cause) {
    const reason =
      missing.length > 0
        ? `it needs ${missing.join(', ')}: drop all its files together`
        : `it is cut short, or not valid glTF (${String(cause)})`;
    throw new Error(reason, { cause });
  } finally {
    draco.dispose();
    ktx2.dispose();
    for (const address of addresses) URL.revokeObjectURL(address);
  }
}

export const formatOf = ({ name }: File) => /\.(glb|gltf|obj)$/i.exec(name)?.[1]?.toLowerCase();

/** `companions` are the files that came with it, such as a glTF's buffers and textures. */
export async function readModel(
  file: File,
  companions: File[],
  renderer: WebGLRenderer,
): Promise<Model> {
  const format = formatOf(file);
  if (!format) throw new Error('it is not a .glb, .gltf or .obj file');
  if (file.size === 0) throw new Error('it is empty');
  if (file.size > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is over ${MAX_MEGABYTES} MB`);
  const object = await (format === 'obj' ? readObj(file) : readGltf(file, companions, renderer));
  object.traverse((part) => {
    // A model's own lights are in physical units, thousands of times as bright as the page's.
    if (part instanceof Light) part.layers.disableAll();
  });
  forEachMesh(object, (mesh) => {
    mesh.castShadow = mesh.receiveShadow = true;
    for (const material of [mesh.material].flat() as (Material & { metalness?: number })[]) {
      // Characters meet both sides of a triangle; and with nothing to reflect, metal is black.
      material.side = DoubleSide;
      if (material.metalness) material.metalness = 0;
      makeSeeThrough(material);
    }
  });
  return { name: file.name, object, scale: 1, zUp: false };
}
