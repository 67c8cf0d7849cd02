//! A connection to a real host: the lookup, TCP and TLS.

use std::{
    env,
    io::{self, Read, Write},
    net::{SocketAddr, TcpStream},
    path::Path,
    sync::Arc,
};

use hexloop_trace::FailureCause;
use rustls::{
    ClientConfig, ClientConnection, RootCertStore, StreamOwned,
    pki_types::{CertificateDer, ServerName, pem::PemObject},
};
use url::Url;

use super::RequestError;
use crate::Failure;

/// Names a PEM file of authorities to trust beside the usual ones, as it does for Node.
const EXTRA_AUTHORITIES: &str = "NODE_EXTRA_CA_CERTS";

pub trait Connection: Read + Write {}

impl<T: Read + Write> Connection for T {}

#[derive(Clone)]
pub struct Connector {
    tls: Arc<ClientConfig>,
    look_up: fn(&Url) -> io::Result<Vec<SocketAddr>>,
}

impl Connector {
    pub fn new() -> Result<Self, Failure> {
        let mut roots = RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() };
        if let Some(path) = env::var_os(EXTRA_AUTHORITIES).filter(|path| !path.is_empty()) {
            add_authorities(&mut roots, Path::new(&path))?;
        }
        #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds with a C compiler alone")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .expect("ring supports the default versions")
            .with_root_certificates(roots)
            .with_no_client_auth();
        Ok(Self { tls: Arc::new(tls), look_up: |url| url.socket_addrs(|| None) })
    }

    /// The cause of a failure is the step that failed, since each system words its errors in its own way.
    pub(super) fn connect(&self, url: &Url) -> Result<Box<dyn Connection>, RequestError> {
        let addresses = (self.look_up)(url).map_err(|error| RequestError::new(FailureCause::HostNotFound, error))?;
        let socket = TcpStream::connect(&*addresses).map_err(|error| match error.kind() {
            io::ErrorKind::TimedOut => RequestError::new(FailureCause::Stalled, error),
            _ => RequestError::new(FailureCause::Refused, error),
        })?;
        if url.scheme() != "https" {
            return Ok(Box::new(socket));
        }
        let secured = self.shake_hands(url, socket).map_err(|error| RequestError::new(FailureCause::Tls, error))?;
        Ok(Box::new(secured))
    }

    fn shake_hands(&self, url: &Url, mut socket: TcpStream) -> io::Result<StreamOwned<ClientConnection, TcpStream>> {
        let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
        let mut tls = ClientConnection::new(self.tls.clone(), name).map_err(io::Error::other)?;
        while tls.is_handshaking() {
            tls.complete_io(&mut socket)?;
        }
        Ok(StreamOwned::new(tls, socket))
    }
}

fn add_authorities(roots: &mut RootCertStore, path: &Path) -> Result<(), Failure> {
    let certificates =
        CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>).map_err(|error| {
            Failure(format!("cannot read {}, which {EXTRA_AUTHORITIES} names: {error}", path.display()))
        })?;
    roots.add_parsable_certificates(certificates);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_lookup_is_an_unknown_host_however_the_system_words_it() {
        let Ok(mut connector) = Connector::new() else { panic!("{EXTRA_AUTHORITIES} names no readable file") };
        connector.look_up = |_| Err(io::Error::other("No such host is known. (os error 11001)"));
        let error = connector.connect(&Url::parse("http://nobody.test/").unwrap()).err().unwrap();
        assert_eq!(error.cause, FailureCause::HostNotFound);
    }
}
