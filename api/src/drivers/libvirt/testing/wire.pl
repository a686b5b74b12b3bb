# Sends the frames on its input, each as "DEVICE HEX", and prints all that then leave any device.
# While the file named by its argument exists, it does so again and again.
use strict;
use Socket qw(SOCK_RAW);

my ($AF_PACKET, $ALL_PROTOCOLS, $OUTGOING) = (17, 0x0300, 4);
my (%index, %name);
for (`ip -o link`) { ($index{$2}, $name{$1}) = ($1, $2) if /^(\d+): ([^:@]+)/ }
socket(my $wire, $AF_PACKET, SOCK_RAW, $ALL_PROTOCOLS) or die "socket: $!";
# A socket does not see its own frames leave.
socket(my $sender, $AF_PACKET, SOCK_RAW, 0) or die "socket: $!";

sub put {
  my ($device, $frame) = @_;
  send($sender, $frame, 0, pack('S n i x12', $AF_PACKET, 0, $index{$device})) or die "$device: $!";
}

# On one CPU, frames cross devices in the order of their sending. So once a marker has crossed as
# often as any frame can, whatever has not come never will.
sub settle {
  my $marker = ("\x02" x 12) . "\x88\xb5" . ('-' x 46);
  for (1 .. 4) {
    put('probe-marker', $marker);
    while (1) {
      my ($device, $kind) = unpack('x4 i x2 C', recv($wire, my $frame, 2048, 0) // die "recv: $!");
      last if $frame eq $marker && $kind != $OUTGOING;
      print "$name{$device} ", unpack('H*', $frame), "\n" if $kind == $OUTGOING && $frame ne $marker;
    }
  }
}

my @frames = map { [split] } <STDIN>;
while (1) {
  for (@frames) {
    put($_->[0], pack('H*', $_->[1]));
    settle();
  }
  last unless @ARGV && -e $ARGV[0];
  open(my $started, '>', "$ARGV[0].started");
  select(undef, undef, undef, 0.003);
}
