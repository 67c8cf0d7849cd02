/** The parts of a parsed URL, as the `URL` class gives them. */
type UrlParts = Record<
  | 'href'
  | 'origin'
  | 'protocol'
  | 'username'
  | 'password'
  | 'host'
  | 'hostname'
  | 'port'
  | 'pathname'
  | 'search'
  | 'hash',
  string
>;

interface Bindings {
  /** The URL standard's parser. Each function gives the parts, or why there are none. */
  url: {
    parse(input: string, base: string | undefined): UrlParts | 'invalid' | 'international';
    /** Sets one part. A value that the part cannot take changes nothing. */
    update(href: string, part: string, value: string): UrlParts | 'invalid' | 'international';
  };
}
