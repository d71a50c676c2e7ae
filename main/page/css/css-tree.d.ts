// @types/css-tree covers only the package's root, which would load its large tables of properties.
declare module 'css-tree/tokenizer' {
  export { tokenize, tokenTypes } from 'css-tree';
}
declare module 'css-tree/utils' {
  export { string, url } from 'css-tree';
}
