interface RealResponse {
  status: number;
  statusText: string;
  headers: [string, string][];
  body: Uint8Array;
  /** Whether the body is still in its `Content-Encoding`. */
  encoded?: boolean;
  /** Where it came from, if the host followed redirects by itself. */
  redirectedTo?: string;
}

/** `FailureCause` in `crates/trace` says what each cause means. */
interface RealFailure {
  cause:
    | 'blocked'
    | 'refused'
    | 'hostNotFound'
    | 'reset'
    | 'stalled'
    | 'tooLarge'
    | 'tls'
    | 'hiddenRedirect'
    | 'mixedContent'
    | 'forbiddenBody'
    | 'forbiddenMethod'
    | 'ownOrigin';
  detail: string;
}

interface Visit {
  port: number;
  method: string;
  path: string;
  body: string;
  contentType: string | undefined;
}

/** The head of an HTTP/1 message. A request has `method` and `url`, a response `status` and `reason`. */
interface MessageHead {
  length: number;
  minor: number;
  method: string;
  url: string;
  status: number;
  reason: string;
  /** Names and values in turn. */
  fields: string[];
}

interface Bindings {
  /** What lies outside the simulation, and the plumbing of HTTP. */
  network: {
    siteUrl: string | undefined;
    realLoopback: boolean;
    realPorts: number[];
    /** Registers a real request, and gives what is known of its answer. */
    request(request: {
      method: string;
      url: string;
      /** The headers by which its answer is recorded. */
      keyHeaders: [string, string][];
      wireHeaders: [string, string][];
      body: Uint8Array;
      followsRedirects: boolean;
    }): { latency: number; response?: RealResponse; failure?: RealFailure };
    stopAtResponseLimit(): never;
    noteListening(port: number): void;
    noteClosed(port: number): void;
    /** Records that an HTTP client tries a simulated port. */
    noteCalled(port: number): void;
    noteLargeTransfer(): void;
    visits: Visit[];
    visitsStartEarly: boolean;
    /** Records that a visit arrives now. */
    noteVisit(visit: number): void;
    /** Records the reply to a visit so far. */
    noteReply(visit: number, text: string): void;
    /** The clock, too coarse for the search to vary. */
    wholeSeconds(): number;
    isIpv6(text: string): boolean;
    /** Gives the head at the start of `bytes`, what is wrong with it, or undefined if it is not whole yet. */
    parseHead(bytes: Uint8Array, isRequest: boolean): MessageHead | string | undefined;
  };
}
