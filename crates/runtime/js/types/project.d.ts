type ProjectEntry = { kind: 'missing' | 'file' | 'directory' | 'withheld' } | { kind: 'link'; target: string };

type PackageAnswer =
  | { kind: 'file' | 'builtIn'; name: string }
  | { kind: 'missing'; inProject: boolean }
  | { kind: 'notExported'; subpath: string; manifest: string }
  | { kind: 'importNotDefined'; manifest: string };

interface Bindings {
  /** Real files, if `host.hasProject`. `ProjectFiles` in `crates/trace` says what each means. No answer is a refusal. */
  project: {
    launch: { arguments: string[]; environment: Record<string, string> };
    entry(name: string): ProjectEntry;
    list(name: string): [string, ProjectEntry][] | null;
    bytes(name: string): Uint8Array<ArrayBuffer> | undefined;
    text(name: string): string | undefined;
    input(): Uint8Array<ArrayBuffer> | undefined;
    withholds(path: string): boolean;
    findPackage(specifier: string, folder: string, isImport: boolean): PackageAnswer | null;
    outerModuleKind(): ModuleKind;
  };
}
