use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};

use ggrs::{Message, NonBlockingSocket};

/// UDP on the loopback address alone. The socket that ggrs ships binds every interface.
pub struct Loopback(UdpSocket);

impl Loopback {
    pub fn bind() -> io::Result<(Self, SocketAddr)> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        let address = socket.local_addr()?;
        Ok((Self(socket), address))
    }
}

impl NonBlockingSocket<SocketAddr> for Loopback {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        let packet = postcard::to_allocvec(message).expect("a message can be serialised");
        // A packet that cannot be sent is a lost packet, which ggrs sends again.
        let _ = self.0.send_to(&packet, address);
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut messages, mut packet) = (Vec::new(), [0; 4096]);
        while let Ok((length, sender)) = self.0.recv_from(&mut packet) {
            messages
                .extend(postcard::from_bytes(&packet[..length]).map(|message| (sender, message)));
        }
        messages
    }
}
