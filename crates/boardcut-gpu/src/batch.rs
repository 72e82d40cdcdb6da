//! The commands of one submission, and what they bind.

use rustc_hash::FxHashMap;
use wgpu::{BindGroup, Buffer, BufferUsages, ComputePipeline};

use crate::device::{Gpu, LAUNCH_BYTES, Result};

const MAX_LAUNCHES: usize = 1024;

enum Command {
    Dispatch(ComputePipeline, [Buffer; 3], u32),
    Clear(Buffer),
    /// So many bytes from the start of a buffer.
    Read(Buffer, u64),
}

pub(crate) struct Batch<'a> {
    gpu: &'a Gpu,
    /// The tables on the device, and how many of their bytes are there so far.
    table: (Buffer, usize),
    uniforms: Buffer,
    bind_groups: FxHashMap<[Buffer; 3], BindGroup>,
    commands: Vec<Command>,
    launches: Vec<u8>,
    /// The number of the latest submission.
    seal: (Buffer, u32),
}

impl<'a> Batch<'a> {
    pub fn new(gpu: &'a Gpu) -> Result<Self> {
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        Ok(Batch {
            gpu,
            uniforms: gpu.buffer(MAX_LAUNCHES as u64 * LAUNCH_BYTES, usage),
            table: (gpu.storage(0)?, 0),
            bind_groups: FxHashMap::default(),
            commands: Vec::new(),
            launches: Vec::new(),
            seal: (gpu.storage(0)?, 0),
        })
    }

    pub fn dispatch(
        &mut self,
        pipeline: &ComputePipeline,
        buffers: [&Buffer; 3],
        launch: &[u8],
        workgroups: u32,
    ) {
        self.launches.extend(launch);
        self.launches.resize(self.launches.len().next_multiple_of(LAUNCH_BYTES as usize), 0);
        self.commands.push(Command::Dispatch(
            pipeline.clone(),
            buffers.map(Buffer::clone),
            workgroups,
        ));
    }

    pub fn clear(&mut self, buffer: &Buffer) {
        self.commands.push(Command::Clear(buffer.clone()));
    }

    pub fn read(&mut self, buffer: &Buffer, bytes: u64) {
        self.commands.push(Command::Read(buffer.clone(), bytes));
    }

    pub fn is_full(&self) -> bool {
        self.commands.len() >= MAX_LAUNCHES
    }

    /// Sends the commands, and starts afresh. Their reads follow each other in `readback`, and
    /// last comes the number that this returns.
    pub fn submit(&mut self, tables: &[u32], readback: &Buffer) -> Result<u32> {
        self.seal.1 = self.seal.1 % u32::MAX + 1;
        self.gpu.queue.write_buffer(&self.seal.0, 0, bytemuck::bytes_of(&self.seal.1));
        self.commands.push(Command::Read(self.seal.0.clone(), size_of::<u32>() as u64));
        self.upload(tables)?;
        let commands = self.encode(readback);
        self.gpu.queue.submit([commands]);
        self.gpu.check().map(|()| self.seal.1)
    }

    fn upload(&mut self, tables: &[u32]) -> Result<()> {
        let words: &[u8] = bytemuck::cast_slice(tables);
        if words.len() as u64 > self.table.0.size() {
            self.table = (self.gpu.storage(words.len().next_power_of_two())?, 0);
            self.bind_groups.clear();
        }
        let (buffer, sent) = &mut self.table;
        self.gpu.queue.write_buffer(buffer, *sent as u64, &words[*sent..]);
        *sent = words.len();
        self.gpu.queue.write_buffer(&self.uniforms, 0, &std::mem::take(&mut self.launches));
        self.gpu.check()
    }

    fn encode(&mut self, readback: &Buffer) -> wgpu::CommandBuffer {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let (mut pass, mut launch, mut read) = (None, 0, 0);
        for command in std::mem::take(&mut self.commands) {
            match command {
                Command::Dispatch(pipeline, buffers, workgroups) => {
                    let begin =
                        || encoder.begin_compute_pass(&Default::default()).forget_lifetime();
                    let pass = pass.get_or_insert_with(begin);
                    pass.set_pipeline(&pipeline);
                    pass.set_bind_group(0, self.bind_group(buffers), &[launch]);
                    pass.dispatch_workgroups(workgroups, 1, 1);
                    launch += LAUNCH_BYTES as u32;
                }
                Command::Clear(buffer) => {
                    drop(pass.take());
                    encoder.clear_buffer(&buffer, 0, None);
                }
                Command::Read(buffer, bytes) => {
                    drop(pass.take());
                    encoder.copy_buffer_to_buffer(&buffer, 0, readback, read, bytes);
                    read += bytes;
                }
            }
        }
        drop(pass);
        encoder.finish()
    }

    fn bind_group(&mut self, buffers: [Buffer; 3]) -> &BindGroup {
        self.bind_groups.entry(buffers).or_insert_with_key(|buffers| {
            let size = wgpu::BufferSize::new(LAUNCH_BYTES);
            let launch = wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                buffer: &self.uniforms,
                offset: 0,
                size,
            });
            let storage =
                [&self.table.0; 2].into_iter().chain(buffers).map(Buffer::as_entire_binding);
            let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
            let entries = Vec::from_iter([launch].into_iter().chain(storage).zip(0..).map(entry));
            let layout = &self.gpu.bindings;
            self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout,
                entries: &entries,
            })
        })
    }
}
