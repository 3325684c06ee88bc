// The types of assets and messages, generated from Go by `go generate ./internal/wire`.
export type * from './index.gen';
