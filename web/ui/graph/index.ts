export * from "./document";
export * from "./geometry";
export * from "./label";
export * from "./legal";
export * from "./metrics";
export * from "./ops";
export * from "./order";
export * from "./outline";
