#!/bin/sh
# Turns fresh namespaces into a libvirt host. All that it writes is in memory, and ends with them.
# Takes NAME, HOSTS, AUTHORIZED_KEY, CAPABILITIES, POOLS, BRIDGE and KVM from the environment, and
# the templates as arguments: a file, then its name on the node.
set -eu

in_memory() {
  mkdir -p "$1"
  mount -t tmpfs -o "mode=${2:-755},size=256g" lab "$1"
}

# The checkout may lie in a folder that is about to be covered, so what it gives comes first.
in_memory /run
mkdir -p /run/lab/capabilities /run/lab/etc /run/lab/work /run/lab/drivers /run/lock /run/sshd
mount --bind "$CAPABILITIES" /run/lab/capabilities
in_memory /run/lab/berth
mkdir /run/lab/berth/images
while [ $# -gt 0 ]; do
  cp "$1" "/run/lab/berth/images/$2"
  shift 2
done
cd /

in_memory /run/lab/dev
for device in null zero full random urandom tty vhost-net net ${KVM:+kvm}; do
  [ ! -e "/dev/$device" ] || cp -a "/dev/$device" /run/lab/dev
done
mount --move /run/lab/dev /dev
mkdir /dev/pts /dev/shm
mount -t devpts -o newinstance,ptmxmode=666 devpts /dev/pts
ln -s pts/ptmx /dev/ptmx
ln -s /proc/self/fd /dev/fd
ln -s fd/0 /dev/stdin
ln -s fd/1 /dev/stdout
ln -s fd/2 /dev/stderr

# Only a new sysfs shows this namespace's network devices.
umount --lazy /sys
mount -t sysfs sysfs /sys
mount -t overlay -o lowerdir=/etc,upperdir=/run/lab/etc,workdir=/run/lab/work lab /etc
for folder in /var/lib /var/log /var/cache /home; do in_memory "$folder"; done
for folder in /tmp /var/tmp; do in_memory "$folder" 1777; done
in_memory /root 700
mkdir -p /var/lib/berth /var/log/libvirt /var/cache/libvirt/qemu /root/.ssh
mount --move /run/lab/berth /var/lib/berth
# libvirt takes seconds to learn what QEMU can do, and checks for itself that this is still true.
ln -s /run/lab/capabilities /var/cache/libvirt/qemu/capabilities
# It would ask every other emulator too.
for emulator in /usr/bin/qemu-system-*; do
  [ "$emulator" = /usr/bin/qemu-system-x86_64 ] || mount --bind /dev/null "$emulator"
done

hostname "$NAME"
rm -f /etc/hosts /etc/hostname /etc/resolv.conf /etc/machine-id
echo "$NAME" >/etc/hostname
tr -d - </proc/sys/kernel/random/uuid >/etc/machine-id
printf '127.0.0.1 localhost\n%s\n' "$HOSTS" >/etc/hosts
printf 'passwd: files\ngroup: files\nshadow: files\nhosts: files\n' >/etc/nsswitch.conf
cat >/etc/passwd <<END
root:x:0:0::/root:/bin/sh
sshd:x:100:65534::/run/sshd:/usr/sbin/nologin
libvirt-qemu:x:64055:64055::/var/lib/libvirt:/usr/sbin/nologin
nobody:x:65534:65534::/nonexistent:/usr/sbin/nologin
END
printf 'root:x:0:\nkvm:x:101:libvirt-qemu\nlibvirt-qemu:x:64055:\nnogroup:x:65534:\n' >/etc/group
echo 'root:*:::::::' >/etc/shadow

ip -batch - <<END
link set lo up
link add $BRIDGE type bridge mcast_snooping 0
link set $BRIDGE addrgenmode none
link set uplink addrgenmode none
link set uplink master $BRIDGE up
link set $BRIDGE up
END

in_memory /etc/ssh
echo "$AUTHORIZED_KEY" >/root/.ssh/authorized_keys
ssh-keygen -q -t ed25519 -N '' -C '' -f /etc/ssh/ssh_host_ed25519_key
cat >/etc/ssh/sshd_config <<END
HostKey /etc/ssh/ssh_host_ed25519_key
AuthenticationMethods publickey
UsePAM no
PrintMotd no
PrintLastLog no
END
/usr/sbin/sshd -E /var/log/sshd.log

in_memory /etc/libvirt
cp -R /usr/share/libvirt/nwfilter /etc/libvirt
# QEMU runs as libvirt-qemu, as on any Debian host. But the lab has no AppArmor or cgroups of its own.
[ ! -e /dev/kvm ] || chgrp kvm /dev/kvm
cat >/etc/libvirt/qemu.conf <<END
security_driver = "none"
cgroup_controllers = []
namespaces = []
END
cat >/etc/libvirt/libvirtd.conf <<END
auth_unix_rw = "none"
unix_sock_rw_perms = "0700"
host_uuid = "$(cat /proc/sys/kernel/random/uuid)"
log_outputs = "3:file:/var/log/libvirt/libvirtd.log"
END
mkdir -p /etc/libvirt/storage/autostart
for pool in $POOLS; do
  in_memory "/var/lib/libvirt/$pool"
  echo "<pool type='dir'><name>$pool</name><target><path>/var/lib/libvirt/$pool</path></target></pool>" \
    >"/etc/libvirt/storage/$pool.xml"
  ln -s "../$pool.xml" /etc/libvirt/storage/autostart
done

# The driver for the host's devices would list them all, for nothing.
ln -s /usr/lib/*/libvirt/connection-driver/*.so /run/lab/drivers
rm -f /run/lab/drivers/*_nodedev.so
virtlogd --daemon
LIBVIRT_DRIVER_DIR=/run/lab/drivers libvirtd --daemon
# It answers once its drivers have started.
virsh --quiet capabilities >/dev/null || {
  cat /var/log/libvirt/libvirtd.log >&2
  exit 1
}
