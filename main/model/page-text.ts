/** A stretch of a line with one place, and at most one address. An image is a piece that may have no text. */
export interface Piece {
  text: string;
  /** The steps from its line down to it, such as `td[Views]` or `span.date`. */
  part?: string;
  /** Canonical keys, or as written where it is no web address. */
  link?: string;
  media?: string;
}

/** An item of a list that leads somewhere: a board's row, a teaser, a menu item. It is known by its longest link. */
export interface ListItem {
  link: string;
  text: string;
}

/** A paragraph, a heading, a list item or a table row. */
export interface Line {
  /** The named elements around it and its own, as in `div#main>ul.news>li`. `@title` and the like are fields. */
  place: string;
  pieces: Piece[];
  item?: ListItem;
  isHeading?: boolean;
  /** In a menu, header, footer or sidebar. */
  isChrome?: boolean;
}

/** All of a page that a reader can see change. */
export interface PageText {
  title: string;
  noindex: boolean;
  /** Where a meta refresh leads. */
  refresh: string | null;
  lines: Line[];
}
