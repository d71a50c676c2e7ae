/** A URL as it is requested, and as it is identified. */
export interface Address {
  /** What is requested: as the site wrote it, resolved as a browser does, less fragment and user name. */
  href: string;
  /** The canonical form, which is its identity. Itself a valid URL. */
  key: string;
}
