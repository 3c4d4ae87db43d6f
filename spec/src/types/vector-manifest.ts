// Generated from schemas/vector-manifest.schema.json by `npm run generate`.

/**
 * conformance-vectors/v1/manifest.json: every vector file, by its path from that folder.
 */
export interface VectorManifest {
  version: 1;
  files: {
    [k: string]: {
      cases: number;
      sha256: string;
    };
  };
}
